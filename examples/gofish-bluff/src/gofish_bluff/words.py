"""The rule in other languages, for `gofish_words`. The translations are model-written."""

WORDS = {
    "de": {
        "plugin.reply": "{player:Who} {player:darfst|darf} die Wahrheit sagen oder „Geh fischen!“.",
        "plugin.doubt": "{player:Who} {player:darfst|darf} die Antwort glauben oder anzweifeln.",
        "plugin.hand-over": "Hergeben",
        "plugin.deny": "„Geh fischen!“ sagen",
        "plugin.accept": "Glauben",
        "plugin.challenge": "Anzweifeln",
        "plugin.challenged": "{player:Who} {player:glaubst|glaubt} {target:whom.dat} nicht.",
        "typed.plugin.deny": "geh fischen",
        "rule.bluff": "Du darfst „Geh fischen!“ sagen, auch wenn du die Karten hast. "
        "Wer gefragt hat, darf das anzweifeln.\n"
        "Wer beim Lügen erwischt wird, gibt sie her, und dazu eine blind gezogene Karte. "
        "Wer zu Unrecht zweifelt, verliert {fine} {fine:plural one=Punkt|other=Punkte}.\n"
        "Wer das Spiel verlassen hat, kann nicht angezweifelt werden. "
        "Geht jemand vor der Antwort, frag noch einmal.",
    },
    "es": {
        "plugin.reply": "{player:Puedes|{player:Who} puede} decir la verdad o mandar a pescar.",
        "plugin.doubt": "{player:Puedes|{player:Who} puede} aceptar la respuesta o desafiarla.",
        "plugin.hand-over": "Entregar",
        "plugin.deny": "Mandar a pescar",
        "plugin.accept": "Aceptar",
        "plugin.challenge": "Desafiar",
        "plugin.challenged": "{player:Desafías|{player:Who} {target:te |}desafía}"
        "{target:| a {target:whom}}.",
        "typed.plugin.deny": "a pescar",
        "rule.bluff": "Puedes decir «¡A pescar!» aunque tengas las cartas. "
        "Quien pide puede desafiarte.\n"
        "Si te pillan mintiendo, las entregas, y además una carta al azar. "
        "Un desafío equivocado resta {fine} {fine:plural one=punto|other=puntos}.\n"
        "No se puede desafiar a quien ha abandonado. "
        "Si abandona antes de responder, vuelve a pedir.",
    },
    "fr": {
        "plugin.reply": "{player:Who} {player:peux|peut} dire la vérité, ou dire « Pioche ! ».",
        "plugin.doubt": "{player:Who} {player:peux|peut} accepter cette réponse, ou la contester.",
        "plugin.hand-over": "Donner",
        "plugin.deny": "Dire « Pioche ! »",
        "plugin.accept": "Accepter",
        "plugin.challenge": "Contester",
        "plugin.challenged": "{player:Who} {target:te |}{player:défies|défie}"
        "{target:| {target:whom}}.",
        "typed.plugin.deny": "pioche",
        "rule.bluff": "Tu peux dire « Pioche ! » même si tu as les cartes. "
        "Celui qui demande peut contester.\n"
        "Un menteur démasqué les donne, avec une autre carte tirée au hasard. "
        "Contester à tort coûte {fine} {fine:plural one=point|other=points}.\n"
        "On ne peut pas contester un joueur qui a abandonné. "
        "S'il part avant de répondre, demande encore.",
    },
    "pl": {
        "plugin.reply": "{player:Możesz|{player:Who} może} powiedzieć prawdę albo wysłać na ryby.",
        "plugin.doubt": "{player:Możesz|{player:Who} może} uwierzyć albo sprawdzić.",
        "plugin.hand-over": "Oddaj",
        "plugin.deny": "Wyślij na ryby",
        "plugin.accept": "Uwierz",
        "plugin.challenge": "Sprawdź",
        "plugin.challenged": "{player:Sprawdzasz|{player:Who} sprawdza} {target:whom.acc}.",
        "typed.plugin.deny": "idź na ryby",
        "typed.plugin.challenge": "sprawdzam",
        "rule.bluff": "Możesz powiedzieć „Idź na ryby!”, nawet jeśli masz te karty. "
        "Proszący może cię sprawdzić.\n"
        "Przyłapany kłamca oddaje je, a do tego jedną kartę wybraną w ciemno. "
        "Niesłuszne sprawdzenie kosztuje {fine} {fine:plural one=punkt|few=punkty|other=punktów}.\n"
        "Nie można sprawdzić gracza, który opuścił grę. "
        "Jeśli odejdzie przed odpowiedzią, poproś jeszcze raz.",
    },
    "en": {"typed.plugin.deny": "go fish"},
}
