"""The rule in other languages, for `gofish_words`. The translations are model-written.

The `app.` entries are labels for the browser table's set-up sheet.
"""

WORDS = {
    "de": {
        "plugin.reply": "{player:Who} {player:darfst|darf} die Wahrheit sagen oder „Geh fischen!“.",
        "plugin.doubt": "{player:Who} {player:darfst|darf} die Antwort glauben oder anzweifeln.",
        "plugin.hand-over": "Hergeben",
        "plugin.deny": "„Geh fischen!“ sagen",
        "plugin.accept": "Glauben",
        "plugin.challenge": "Anzweifeln",
        "plugin.challenged": "{player:Who} {player:glaubst|glaubt} {target:whom.dat} nicht.",
        "plugin.caught": "{player:Who} {player:hast|hat} gelogen!",
        "plugin.penalty": "Zur Strafe {player:gibst|gibt} {player:who} noch "
        "eine blind gezogene Karte ab.",
        "plugin.cleared": "{player:Who} {player:hast|hat} die Wahrheit gesagt.",
        "plugin.fined": "Der falsche Verdacht kostet {player:whom} "
        "{points} {points:plural one=Punkt|other=Punkte}.",
        "app.rule.bluff": "Bluffen",
        "app.rule.bluff.about": "Wer gefragt wird, darf lügen. Wer fragt, darf das anzweifeln.",
        "app.option.bluff.fine": "Strafpunkte für einen falschen Verdacht",
        "app.preset.liars": "Lügner",
        "app.preset.liars.about": "Das lockere Spiel, mit Bluffen.",
        "app.bot.sceptic": "Skeptiker",
        "app.bot.sceptic.about": "Lügt gern und zweifelt Lügen an.",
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
        "plugin.caught": "¡{player:Has|{player:Who} ha} mentido!",
        "plugin.penalty": "Por mentir, {player:pierdes|{player:who} pierde} otra carta, al azar.",
        "plugin.cleared": "{player:Decías|{player:Who} decía} la verdad.",
        "plugin.fined": "Por desafiar sin razón, "
        "{player:pierdes|{player:who} pierde} {points} {points:plural one=punto|other=puntos}.",
        "app.rule.bluff": "Farol",
        "app.rule.bluff.about": "Quien responde puede mentir, y quien pide puede desafiarle.",
        "app.option.bluff.fine": "Puntos que resta un desafío equivocado",
        "app.preset.liars": "Mentirosos",
        "app.preset.liars.about": "La partida informal, con faroles.",
        "app.bot.sceptic": "Escéptico",
        "app.bot.sceptic.about": "Miente a menudo y desafía las mentiras.",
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
        "plugin.caught": "{player:Who} {player:as|a} menti !",
        "plugin.penalty": "Pour ce mensonge, "
        "{player:who} {player:perds|perd} une autre carte, au hasard.",
        "plugin.cleared": "{player:Who} {player:disais|disait} la vérité.",
        "plugin.fined": "Pour avoir contesté à tort, "
        "{player:who} {player:perds|perd} {points} {points:plural one=point|other=points}.",
        "app.rule.bluff": "Bluff",
        "app.rule.bluff.about": "On peut mentir en répondant, et celui qui demande peut contester.",
        "app.option.bluff.fine": "Points perdus en contestant à tort",
        "app.preset.liars": "Menteurs",
        "app.preset.liars.about": "La partie habituelle, avec du bluff.",
        "app.bot.sceptic": "Sceptique",
        "app.bot.sceptic.about": "Ment souvent et conteste les mensonges.",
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
        "plugin.caught": "{player:Kłamiesz|{player:Who} kłamie}!",
        "plugin.penalty": "Za kłamstwo {player:tracisz|{player:who} traci} "
        "jeszcze jedną kartę, wybraną w ciemno.",
        "plugin.cleared": "{player:Mówisz|{player:Who} mówi} prawdę.",
        "plugin.fined": "Za niesłuszne sprawdzenie "
        "{player:tracisz|{player:who} traci} {points} "
        "{points:plural one=punkt|few=punkty|other=punktów}.",
        "app.rule.bluff": "Blef",
        "app.rule.bluff.about": "Pytany może skłamać, a pytający może go sprawdzić.",
        "app.option.bluff.fine": "Punkty karne za niesłuszne sprawdzenie",
        "app.preset.liars": "Kłamcy",
        "app.preset.liars.about": "Zwykła gra, z blefowaniem.",
        "app.bot.sceptic": "Sceptyk",
        "app.bot.sceptic.about": "Chętnie kłamie i sprawdza kłamców.",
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
