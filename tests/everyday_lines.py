"""Typical lines in each language, at a table of Ola and Marta. They are model-written.

Each ask is followed by the rank that it asks for.
"""

ASKS = {
    "es": """
        Marta, ¿tienes algún siete? = 7
        marta tienes cincos? = 5
        ¿Tienes reinas, Marta? = Q
        Marta, ¿tienes un as? = A
        dame tus reyes = K
        Marta, dame todos los cuatros que tengas = 4
        ¿me das tus nueves, por favor? = 9
        oye Marta, ¿no tendrás algún tres? = 3
        ¿Tenés ochos? = 8
        Marta, ¿de casualidad tienes un rey? = K
        quiero tus dieces, Marta = 10
        ¿Hay algún seis por ahí, Marta? = 6
        Marta, pásame los doses = 2
        te pido las jotas = J
        Marta, ¿tienes cartas de 7? = 7
        ¿y reyes tienes? = K
        tienes algun 4 marta = 4
        Marta, ¿me prestas tus ases? = A
        a ver Marta, ¿tienes sotas? = J
        Marta, suelta esos reyes = K
        ¿Tendrías un nueve para mí? = 9
        le pregunto a Marta si tiene cincos = 5
        Marta tienes 8s? = 8
        porfa Marta, ¿te queda alguna dama? = Q
        Marta, ¿me puedes pasar tus treses? = 3
        oye, ¿tienes jotas o no? = J
    """,
    "fr": """
        Marta, tu as des sept ? = 7
        t'as un roi ? = K
        As-tu des dames, Marta ? = Q
        Marta, est-ce que tu as des as ? = A
        donne-moi tes valets = J
        Marta, tu n'aurais pas un cinq par hasard ? = 5
        je voudrais tes huit, Marta = 8
        Marta t'aurais pas des 9 ? = 9
        aurais-tu un dix ? = 10
        Marta, file-moi tes rois = K
        est-ce que t'as des 4 = 4
        Marta, il te reste des six ? = 6
        tu as du 3 ? = 3
        Marta, je peux avoir tes dames stp ? = Q
        Marta, des valets ? = J
        avez-vous des rois ? = K
        je te demande les deux = 2
        Marta, t'as pas un as ? = A
        Marta, tu me passes tes sept ? = 7
        bon, Marta, as-tu une reine ? = Q
        Marta, est-ce que par hasard tu as un 8 ? = 8
        Marta ta des rois ? = K
        je veux tous tes neuf = 9
        Marta, envoie tes cinq = 5
        je demande à Marta si elle a des dix = 10
        je voudrais un six, Marta = 6
        Marta, passe tes dames = Q
    """,
    "de": """
        Marta, hast du Siebenen? = 7
        hast du eine Dame? = Q
        Hast du Asse, Marta? = A
        Marta, hast du zufällig einen Buben? = J
        gib mir deine Könige = K
        Marta, gib mir mal alle Fünfen = 5
        haste ne 8? = 8
        Marta, hast du ne Neun für mich? = 9
        ich hätte gerne deine Zehnen = 10
        Marta, kann ich deine Vieren haben? = 4
        hast du 3er = 3
        Marta, rück deine Asse raus = A
        Marta, du hast nicht zufällig Könige? = K
        Marta, hast du vllt Damen? = Q
        her mit den Buben, Marta = J
        Marta, ich brauche Sechsen = 6
        hast du noch Zweien auf der Hand? = 2
        Marta, hättest du eine Sieben? = 7
        Marta hast du irgendeine 9 = 9
        Könige, Marta? = K
        Marta, wie sieht's mit Achten aus? = 8
        ich frage Marta nach Damen = Q
        Marta, hast du ein Ass? = A
        Marta, gibst du mir bitte deine Fünfer? = 5
        ok Marta, hast du denn auch Zehner? = 10
        hast du Buben oder nicht? = J
    """,
    "pl": """
        Marta, masz siódemki? = 7
        masz jakieś asy? = A
        Czy masz króla, Marto? = K
        Marta, masz może damę? = Q
        daj mi swoje walety = J
        Marta, oddaj wszystkie piątki = 5
        poproszę ósemki = 8
        Marta, czy masz dziewiątki = 9
        masz 10? = 10
        Marto, nie masz czasem czwórek? = 4
        Marta, masz jakąś trójkę? = 3
        a szóstki masz? = 6
        Marta, dawaj dwójki = 2
        poproszę o asy = A
        Marta, masz 7-ki? = 7
        czy mogę prosić o twoje króle? = K
        Marta, wyskakuj z dam = Q
        chcę twoje dziesiątki = 10
        Marta, masz dla mnie waleta? = J
        Marta, znajdzie się jakaś piątka? = 5
        pytam Martę o ósemki = 8
        Marta masz moze jakies 9 = 9
        Marta, oddasz mi czwórki? = 4
        hej Marta, masz na ręce króle? = K
        Marta, potrzebuję trójek = 3
        masz dwójki czy nie? = 2
        Marta, chciałabym twoje ósemki = 8
    """,
}

REMARKS = {
    "es": """
        tengo tres reyes
        no tengo sietes
        ¡qué suerte, un as!
        Marta, eres una reina
        jajaja
        ¿a quién le toca?
        me faltan dos
        gracias, rey
        ya tengo los cuatro ases
        Marta me quitó los cincos
        vuelvo en 5
        ¿otra partida?
        ¡vamos, Marta!
        seguro que tienes reyes
        dame un segundo
    """,
    "fr": """
        j'ai trois rois
        je n'ai pas de sept
        oh, un as !
        Marta, tu es la reine
        mdr
        c'est à qui ?
        il m'en manque deux
        merci Marta
        quoi de neuf ?
        Marta m'a pris mes cinq
        je reviens dans 5 min
        on rejoue ?
        bien joué Marta !
        je parie que tu as des rois
        donne-moi deux secondes
    """,
    "de": """
        ich habe drei Könige
        ich hab keine Siebenen
        oh, ein Ass!
        Marta, du bist ein Ass
        haha
        wer ist dran?
        mir fehlen noch zwei
        danke Marta
        gib acht
        Marta hat meine Fünfen geklaut
        bin in 5 zurück
        noch eine Runde?
        gut gemacht, Marta!
        du hast bestimmt Könige
        gib mir fünf!
    """,
    "pl": """
        mam trzy króle
        nie mam siódemek
        o, as!
        Marta, jesteś królową
        haha
        czyja kolej?
        brakuje mi dwóch
        dzięki Marta
        damy radę
        Marta zabrała mi piątki
        wracam za 5
        gramy jeszcze raz?
        brawo Marta!
        na pewno masz króle
        piątka, Marta!
    """,
}
