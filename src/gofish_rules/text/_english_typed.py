"""What people type in English. `_patterns` describes the notation."""

_WORDS = {
    "typed.everyone": "everyone|everybody|anyone|anybody|someone|somebody|any of you|all of you|"
    "you all|y'all|you guys|you lot|the table|the whole table|every1|any1",
    "typed.player": "{number}|p{number}|player{number}|player #{number}|seat {number}|"
    "player number {number}",
    "typed.numbers": "one|two|three|four|five|six|seven|eight|nine|ten",
    "typed.titles": "the|a|an|my|mr|mrs|ms|miss|dr|sir|aunt|auntie|uncle|captain",
    "typed.ordinary": "a|ah|as|ha",
    "typed.rank.2": "deuce",
    "typed.rank.J": "knave",
    "typed.rank.10": "t",
    "typed.suit.C": "club|♣",
    "typed.suit.D": "diamond|♦",
    "typed.suit.H": "heart|♥",
    "typed.suit.S": "spade|♠",
    "typed.suit.Mr": "mister",
    "typed.courtesy": "please|i will|i'll|i",
    "typed.leave": "leave|leave game",
    "typed.command.hint": "hint|a hint|hints|give me a hint|can i have a hint",
    "typed.command.moves": "moves",
    "typed.command.table": "table|hand",
    "typed.command.rules": "rules|the rules|what are the rules",
    "typed.command.undo": "undo",
    "typed.command.save": "save",
    "typed.command.quit": "quit|exit",
    "typed.command.leave": "leave",
    "typed.command.help": "help|?",
}

_LINES = {
    "typed.filler": "please|pls|plz|plis|pleas|plese|pleez|pretty please|kindly|um|umm|uh|uhh|uhm|"
    "er|erm|hm|hmm|mm",
    # A whole line that is an ask
    "typed.ask": "<request> | [<openers>] <order> [<thanks>|again] [<thanks>] | <terse>",
    # An ask that is put to someone
    "typed.request": "[<lead-in>] [<address> [<lead-in>]] <plea> [<closers>]"
    "| [<openers>] <addressee> [<openers>] <wish> [<closers>]"
    "| [<openers>] <wish> (<source> | , <player> | <player> , | please) [<closers>]",
    # A whole line that is no ask, though it may look like one
    "typed.remark": "[<player>] (a|an) (<rank>|<exact>) ! | <seat> <ranks> ! | ace ! | (ok|okay) k"
    "| [<so>] [<player>] k [<player>] ? | [<player>] (ace|king|queen) [<player>] !"
    "| * (all|both|those|them|other|last|final|remaining|more) (2|3|4|two|three|four) *"
    "| [<openers>] (will|may|hope|guess|bet) <you> (have|got) * | [<openers>] <pet> ask *"
    "| * (have|got|me) (2|3|4|5|two|three|four|five) (clubs|diamonds|hearts|spades) *"
    "| * (have|got) (<ranks>|(a|an|the) <kind>) * ? ! | [<openers>] any <kind> left"
    "| [<openers>] [<address>] (give me|gimme) (five|5|ten) [<closers>]"
    "| [<openers>] (give me|gimme|can i have) (2|3|4|6|7|8|9|10|two|three|four)"
    "| [<openers>] [<address>] (fishing|looking|asking) for <cards> [<closers>] ?"
    "| [<openers>] [<address>] [<you>] (have|got) (<ranks>|(a|an|the) <kind>) [<player>] "
    "(huh|eh|then|do <you>) [<player>]"
    "| (oh|ah|aha|ooh|so) [<player>] <you> [still] (have|got) (<ranks>|(a|an|the) <kind>) "
    "[<closers>]",
    # Words after which a request may be only quoted, planned or imagined
    "typed.doubt": "no|not|don't|didn't|never|can't|won't|say|says|said|saying|ask|asks|asked|"
    "asking|if|when|once|would|should|could|might|next|later|last|earlier|before|after|soon|"
    "example|eg|e g|like|type|typed|typing|write|wrote|mean|means|kidding|joke|joking|jk|wait|"
    "imagine|pretend|suppose|told|tell|quote|remember|ignore|test|testing|goes|went|tomorrow|"
    "yesterday|practice|practising|hypothetically|phrase|words|heard|shouted|going to|gonna|plan",
}

_CARDS = {
    "exact": "<card> | <rank> [of|in] <suit> | <letter> of <suit> | <suit> (<rank>|<letter>)"
    "| <suit> (of|from|in|the) [the] (<rank>|<ranks>) [family]",
    "noun": "<ranks> [cards] | <rank> [card] | [card] number <rank> | <letter> card"
    "| <exact> the (<rank> | <ranks> (wife|son|daughter))"
    "| <exact> [card] | [cards (of|from)] [the] <rank> family",
    "kind": "[<adjective> [<adjective>]] <noun>",
    "adjective": "more|other|spare|extra|remaining|last|final|missing|single|stray|loose|lovely|"
    "nice|sweet|juicy|tasty|precious|beautiful|shiny|lucky|little|fine|good|old|damn|darn|"
    "bloody|freaking|sneaky|hidden|wee",
    "your": "your|ur|yer|yo|ya|thy|<owner>",
    "any": "any|anny|eny|ne|anymore|any of (<your>|the|those|them)",
    "yours": "[all [of]|both [of]|any of|some of|one of|the rest of|every [last|single] one of] "
    "<your> (<kind>|<letter>)"
    "| [all [of]] (the|those|that|any|whatever|every) <kind> <you-have>",
    "anything": "<any> (<kind> | <letter> | (<rank>|<letter>) cards | cards that are <ranks>)"
    "| anything in <ranks>",
    "some": "<yours> | <anything> | <ranks> | <exact> | (a|an|the) <letter> | the <code>"
    "| (a|an|another|some|sum|some of (the|those)|the|that|those|them|dem|dat|all [of] [the|those]|"
    "every|a few|a couple [of]|a pair of|more|any and all) <kind>",
    "cards": "<some> | <kind>",
    "you-have": "[that] you [might|may|happen to] (have|hold|got|have got) | [that] you've got"
    "| you're (holding|hiding) | of yours | in your hand",
    "source": "(from|off|off of) (<whom>|<you>)",
    "whom": "<player>|<seat>",
}

_REQUESTS = {
    "you": "(you|u|ya|yu|ye|yah|chu|thou) [, <player> ,]",
    "perhaps": ", like ,|maybe|perhaps|possibly|perchance|by [any] chance|still|also|now|just|"
    "actually|really|currently",
    "have": "[<perhaps>] [happen to] (have [got]|hav|hv|got|hold|own|possess|be holding)",
    "have-by-luck": "[<perhaps>] happen to (have|be holding) | by [any] chance have",
    "holding": "[<perhaps>] (holding [onto|on to]|hiding|hoarding|keeping|carrying|packing|"
    "having|sitting on|in possession of)",
    "question": "(do|d|dost) (<you>|<player>) <have> | (d'you|d'ya|dya|doya|dyu) <have>"
    "| (have|hast) (<you>|<player>) [<perhaps>] [got|gotten] | (are|r) <you> <holding>"
    "| (would|might) <you> <have> | [<you>] (wouldn't|don't) <have-by-luck>"
    "| [<you>] happen to have | <you> wouldn't have"
    "| does <whom> <have> | has <whom> [got] | is <whom> <holding> | would <whom> <have>"
    "| (is there any chance|any chance|[i] don't suppose|(i|i'm|i was|just) (wonder|wondering) "
    "(if|whether)|([(can|could) you] (tell me|check|see)|i'd like to know|let's see) "
    "(if|whether)) [that] "
    "(<you> [might|would] (<have>|had) | you've [got] | you'd have)"
    "| let's see if <whom> has [got] | any chance (of|<whom> has)",
    # These are questions only with "any" or a question mark: "got a 7!" is news.
    "clipped": "[<you>] [maybe|perhaps|still|by [any] chance] "
    "(got|have|gots|hav|haz|holding|hiding) | gotta | spare",
    "give": "(give|giv|gib|hand|pass|send|toss|throw|slide|slip|lend|spare|chuck|bring|run|shoot) "
    "[to] (me|us) [over|back] | (gimme|gimmie|gimmi|gimmee|givme|gimma|gizza) [back] | let me have"
    "| (hand|fork|pass|send|give|turn|toss|slide) over | (cough|give) up | surrender | part with"
    "| hit me with | hook me up with | help me out with",
    "giving": "(giving|handing|passing|sending|lending) (me|over) | parting with | sharing",
    "take": "[<perhaps>] (have|get|take|grab|steal|borrow|nab|snag|pinch|haz|has|request|"
    "(ask|trouble|bother) <you> for)",
    "modal": "((can|could|would|will|won't) (<you>|<player>)|wouldja|couldja) [<perhaps>] "
    "[be so kind as to|be (kind|nice) enough to|be a dear and|be able to|be willing to|like to] "
    "| [would <you>] care to | time to | be (a dear|a pal|nice) and | go ahead and",
    "plea": "<core> [<where> [<where>]] [<source>]",
    "core": "<question> <cards> | <clipped> (<anything> | <cards> ?) | [<player> has] <anything>"
    "| (how|what) (about|bout|abt) ([a|an|some|any|<your>] [more] (<rank>|<ranks>)|[the] <exact>)"
    "| <modal> (spare|share|check for|pass|hand) <cards> | pass the <ranks>"
    "| (is|are) there <cards> in (your|that|<owner>) hand | any luck (with|on) <cards>"
    "| [<modal>|just] <give> <cards> | give <ranks>"
    "| [<modal>] (give|hand|pass|send|show me|drop|yield) <yours>"
    "| [<modal>] (hand|pass|send|give|fork|toss|slide) <some> (over [here|to me]|to me|here|"
    "my way|this way)"
    "| [(do|would) <you>] mind (<giving>|if i (take|have|took|had)) <cards>"
    "| (can|could|may|might|any chance) i [could|can] <take> <cards>"
    "| (let me|lemme) <take> <some> | (let's|let me|lemme) (have|see) (<yours>|those <ranks>)"
    "| (<wanting>|need) <yours> | (i'd|i would) like <some> | i hope <you> <have> <cards> ?"
    "| <wanting> <some> [so] (do <you> have|have <you> got|[<you>] got) (one|any|it|them|some)"
    "| <yours> (please|?) | <intend> ask <you> for <cards> | [i'm|i am] asking <you> for <cards>"
    "| is [the] <exact> (at home|home|in|there|around|with you|in your hand|available)"
    "| (is|are) [any [of]] [the] <ranks> (at home|home)"
    "| (if|i know) (<you> <have>|you've [got]) <cards> [so] <hand-them-over>"
    "| (from|in|of) the (<rank> [family] | <ranks> | family [of] [the] (<rank>|<ranks>)) "
    "(<question>|<give>|<wanting>|(can|could|may) i have) [the] <suit>",
    "hand-them-over": "(hand|pass|give|fork|send) (them|em|it|those) (over|here|to me|up)"
    "| cough (them|em|it) up | (gimme|give me) [them|em] | i'll (take|have) (them|em|it)"
    "| i (want|would like) (them|em|it) | i'd like (them|it) | (can|may|could) i have (them|it)",
    "where": "for me|on (you|ya|u)|with you|there|over there|in there|here|left|at all|to spare|"
    "in (your|ur|that|his|her|their) hand [of yours]|in hand|in your possession|handy|"
    "up your sleeve|going [spare]|"
    "(lying|laying|kicking|hanging|floating) (around|about)|hiding|hidden|tucked away|somewhere|"
    "anywhere|(that i|i) (can|could) have|to (give [me]|share|offer)|"
    "[that] you (can|could) (give me|spare)|you'd like to give me|available|back|today|yet|now|"
    "right now|this time|again|too|as well|instead|<you-have>",
    # A wish is an ask only when it says whose cards are meant: "I need a 7" is table talk.
    "wanting": "(i [really|just]|i'll) (want|need|demand|request) | i'll take"
    "| (i'd|i would) [really] (like|love|appreciate)"
    "| i'll (have|be (taking|having|needing)) | i will (take|have) | i could (use|do with)"
    "| (i'd like|i would like|i want|i'm going) to (have|take|get) | ([i'm] gonna|imma) (take|need)"
    "| i'm going to need | requesting | (i'm|i am) (after|taking|coming for)"
    "| [i'm|i am] (looking|fishing|asking) for | <intend> (ask for|request)"
    "| (let's|i'll|i'm (going to|gonna)) (try [for]|go (for|with))",
    "wish": "<wanting> <some> [<where>]",
}

_ORDERS = {
    "intend": "[i think] (i|i'll|i will|i shall|i'd like to|i would like to|i want to|i wanna|"
    "[i'm|i am] (going to|gonna)|imma|i'ma|let me|lemme|let's|(may|can|could) i) [now|just]",
    "asking": "[<intend>|<bot>] ask | [i'm|i am] asking | request | fish | <bot>",
    "bot": "gofish|gf|bot|gofishbot|fishbot",
    "order": "<asking> (<whom>|all) ([for|4 ,|about] (<cards>|<code>) | <letter>)"
    "| <asking> <whom> (if|whether) (he|she|they|he's|she's|they've) (has|have|got|has got|"
    "have got) <cards>"
    "| <asking> <whom> for (all|any) [of] (his|her|their) <kind>"
    "| <asking> <whom> for (his|her|their) <kind> | <asking> <whom> <plea>"
    "| <asking> [for] (<cards>|<code>) [<source>] | <asking> (<short>|<letter>) <player>"
    "| <asking> <short> <seat> | <asking> <letter>"
    "| <asking> [for] (<cards>|<code>|<letter>) (of|from) (<whom>|all)"
    "| <asking> for (<cards>|<code>) <player> | <asking> (of|from) <whom> (<cards>|<code>)"
    "| for (<cards>|<code>) <asking> <whom>"
    "| (let's|i'll) (try|go with) (<player> for <cards> | <some> [<source>])",
    "short": "<rank>|<ranks>|<exact>|<code>",
    "named": "<short> | (a|an|some|more|<your>|all [<your>]) (<rank>|<ranks>|<exact>)"
    "| an <letter> | the (<exact>|<code>) | the <ranks> please",
    # With so few words, only a few others may stand around them: "nice, kings" is a remark.
    "terse": "[<so>] (<named>|<letter>) [then|now] | [<so>] <named> <if-you-can>"
    "| [<so>|well|then|let's see] [<hello>] <player> [<pet>] (<named>|<letter>) [for me] "
    "[<thanks>] [<thanks>]"
    "| [<so>] (<named>|<letter>) [from [you]|off|of] <player> [<thanks>]"
    "| [<so>] (<whom>|all) for (<cards>|<code>) [<thanks>] | from <whom> <named>"
    "| [<so>] <named> (from|off) (<seat>|all) | <short> <seat>"
    "| <seat> (<rank>|<letter>|<exact>|<code>|, <ranks>) | <seat-not-count> <ranks>",
}

_SMALL_TALK = {
    "so": "<so-word> [<so-word>]",
    "so-word": "ok|okay|okey|alright|all right|aight|right|so|now|and|next|my turn|my go",
    "hello": "hey|hi|hello|hiya|heya|hey there|howdy|yo|oi|oy|ey|ay|ayo|psst|dear|dearest|"
    "knock knock|excuse me|pardon me|good (morning|afternoon|evening)",
    "pet": "[my] [good|dear|old] (friend|mate|buddy|bud|pal|dude|bro|bruh|bruv|man|sir|madam|"
    "ma'am|dear|darling|love|honey|hun|sweetie|fam|homie|boss|chief|chap|girl|sis|bestie|kiddo)"
    "| guys | folks | people",
    "laugh": "lol|lmao|haha|hahaha|hehe|heh|ha|hah|muahaha|mwahaha",
    "thanks": "[and] (thanks|thank you|thank u) [a lot|very much|so much|in advance]|thx|ty|"
    "tysm|tnx|cheers|ta|<if-you-can>|by [any] chance|fingers crossed|then|now|this time|"
    "<laugh>|<pet>",
    "if-you-can": "if you please|if you would|if possible|if i may|if you don't mind|"
    "if that's (ok|okay|alright)|if you'd be so kind|if you (can|could)|"
    "if (you [happen to] (have|got|have got)|you've got) [any|them|em|one|some|it|her|him]",
    "opener": "<so-word>|<hello>|<laugh>|<pet>|k|kk|then|well|also|oh|ooh|ah|aha|yes|yeah|yep|yay|"
    "sure|cool|nice [one]|great|good|fine|sweet|awesome|sorry [to bother you]|thanks|thank you|"
    "anyway|actually|listen|look|quick question|question|come on|c'mon|"
    "go on|(it's|it is) my (turn|go)|(me|my turn) again|here goes|here we go|let's see|"
    "let me (see|think)|lemme (see|think)|in that case|this time|once more|one more [time]|again|"
    "first|finally|if you don't mind|(for|on) (my|this) turn",
    "openers": "<opener> [<openers>]",
    "lead-in": "(<opener>|say ,|tell me|pray tell|be honest|by any chance|perhaps|maybe|i wonder|"
    "just (wondering|curious)|(how|what) about you|back to you) [<lead-in>]",
    "addressee": "[mr|mrs|ms|miss|my (friend|dear)] <player> | (how|what) about <player> ,"
    "| ([my] question [is] for|[this] (one|one's) for|over to|back to|i (pick|choose)) <player>"
    "| <seat>",
    "address": "<addressee> | all ,",
    "closer": "<thanks>|<player>|, <seat>|eh|huh|yeah|ok|okay|maybe|perhaps|possibly|perchance|"
    "(would|will|could|can|do|have) <you>|or (not|nah|no|what)|"
    "or (do|should|shall|must) i go fish|[if so] <hand-them-over>|i hope|i wonder|"
    "i know <you> (do|(have|got) (them|em|one|some|it))|come on|c'mon|be honest|don't lie|"
    "no lying|sorry|with a cherry on top|x|xx|"
    "mum|mom|mummy|mommy|dad|daddy|gran|granny|grandma|nana|grandpa|grandad|auntie|uncle",
    "closers": "<closer> [<closers>]",
}

_PARTS = {**_CARDS, **_REQUESTS, **_ORDERS, **_SMALL_TALK}

TYPED = {**_WORDS, **_LINES, **{f"typed.part.{name}": text for name, text in _PARTS.items()}}
