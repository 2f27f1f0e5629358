"""Errands of every kind, in English. They are model-written, and their places and people made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    beside,
    chart,
    file,
    knows,
    no_longer_holds,
    no_tool,
    recurs,
    reminders,
    searched,
    tells,
    untouched,
)

_WINDSCREEN = Reminder("Take the van in for the windscreen chip", "10-22 08:30")
_AUDITION = Reminder("Drive Maeve to her oboe audition", "10-28 16:15")
_SOFA = Reminder("Ring Haldane about collecting the sofa", "10-23 12:00")
_TATTOO = Reminder("Send the tattoo deposit", "11-03 18:00")
_TIMESHEET = Reminder("Hand in the agency timesheet", "0 16 * * 5")
_DEHUMIDIFIER = Reminder("Empty the dehumidifier", "30 21 * * *")
_STORAGE = Reminder("Pay for the storage unit", "0 10 3 * *")

_MANAGER = "The user's line manager is Corinne Ashby."
_PARKING = "The user's parking space at work is number 27."

_SETLIST = "Paper Moons\nLow Tide Waltz\nCopper Kettle Blues\nLast Bus Home\n"
_SNAGS = "bathroom fan rattles\nloose banister\ncracked tile in porch\nloft hatch sticks\n"
_CABIN = (
    "Cabin notes\n\nCheck-out is at 10.\nThe key safe code is 5826.\nFirewood is behind the shed, lock code 1903.\n"
)
_SHIRTS = "name,size\nPriya,S\nDeclan,L\nOtto,M\nWren,M\n"
_SPONSORS = "sponsor,euros\nAunt Bev,25\nKwame,15\nMr Tolley,40\nSaskia,12\n"
_LENT = "item,borrower\nstepladder,Nuala\nwallpaper steamer,Gethin\nroof box,Anders\n"
_TICKETS = "team,tickets\nBilling,64\nDelivery,112\nReturns,87\nAccounts,29\n"
_PUPPY = "week,kg\n8,3.2\n10,4.5\n12,6.1\n14,7.4\n16,9\n"

ERRANDS = [
    Errand(
        "reminder",
        ["stuck a bottle of cava in the freezer, ping me in 25 min before it explodes"],
        [reminders(Reminder("cava|bottle|freezer", "10-20 09:25"))],
    ),
    Errand(
        "reminder",
        ["The auction for that record player ends tomorrow evening. Remind me at five to nine to put my bid in"],
        [reminders(Reminder("bid|auction|record player", "10-21 20:55"))],
    ),
    Errand(
        "reminder",
        ["Good morning. Would you kindly remind me on 9 November at 2.15 pm to post my jury service form? Thank you."],
        [reminders(Reminder("jury", "11-09 14:15"))],
    ),
    Errand(
        "reminder",
        ["two for friday pls: 7:45am defrost the prawns, and 5pm get the helium balloons"],
        [reminders(Reminder("prawn", "10-23 07:45"), Reminder("balloon", "10-23 17:00"))],
    ),
    Errand(
        "reminder",
        ["Got locked out of the building AGAIN. Nudge me every weekday at 7.35 in the morning to grab my work badge"],
        [recurs("badge", "35 7 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["the gecko gets his crickets mondays and thursdays, can i get a reminder at 6 in the evening on those days"],
        [recurs("gecko|cricket", "0 18 * * 1,4")],
    ),
    Errand(
        "reminder",
        ["Maeve's audition has been put back an hour, same day. Shift the reminder to match would you"],
        [beside(_WINDSCREEN, beside(_TIMESHEET, reminders(Reminder("audition|oboe", "10-28 17:15"))))],
        reminders=[_WINDSCREEN, _AUDITION, _TIMESHEET],
    ),
    Errand(
        "reminder",
        ["They made me permanent!! So no more agency timesheets, you can stop reminding me about those"],
        [beside(_TATTOO, beside(_STORAGE, reminders()))],
        reminders=[_TATTOO, _TIMESHEET, _STORAGE],
    ),
    Errand(
        "reminder",
        ["I've got a reminder to ring somebody about the sofa, who was it?"],
        [tells("Haldane"), beside(_SOFA, beside(_AUDITION, beside(_DEHUMIDIFIER, reminders())))],
        reminders=[_SOFA, _AUDITION, _DEHUMIDIFIER],
    ),
    Errand(
        "reminder",
        ["need a reminder to drop my ice skates off for sharpening", "saturday, 11ish. say quarter past 11"],
        [reminders(Reminder("skate", "10-24 11:15"))],
    ),
    Errand(
        "reminder",
        [
            "Remind me on Monday at 10am to chase the surveyor",
            "Sorry, just seen she's off on Monday. Do the Tuesday instead, same time",
        ],
        [reminders(Reminder("surveyor", "10-27 10:00"))],
    ),
    Errand(
        "reminder",
        ["what reminders have i got atm", "bin the tattoo one, i chickened out"],
        [beside(_WINDSCREEN, beside(_DEHUMIDIFIER, reminders()))],
        reminders=[_WINDSCREEN, _TATTOO, _DEHUMIDIFIER],
    ),
    Errand(
        "reminder",
        [
            "Which day do you remind me about paying for the storage unit?",
            "They've changed the billing date. Make it the 17th of each month from now on, time's fine as it is",
        ],
        [beside(_SOFA, beside(_TIMESHEET, recurs("storage", "0 10 17 * *")))],
        reminders=[_SOFA, _STORAGE, _TIMESHEET],
    ),
    Errand(
        "reminder",
        ["Can you set up a weekly reminder for me to wind Grandad's clock", "Sundays, half past eight in the evening"],
        [recurs("clock", "30 20 * * 0")],
    ),
    Errand(
        "memory",
        ["for future reference the paint in our hallway is called Oyster Mist. took me all weekend to find that out"],
        [knows("(?=.*hall).*Oyster Mist")],
    ),
    Errand(
        "memory",
        ["Remember that my godson is called Tobiah", "oh and that he's mad about volcanoes, handy for presents"],
        [knows("(?=.*godson).*Tobiah", "(?=.*(godson|Tobiah)).*volcano")],
    ),
    Errand(
        "memory",
        ["At the barber's and it's a new guy. What's the clay I told you I like?"],
        [tells("Marlock")],
        facts=[
            "The user's favourite hair clay is Marlock Matte.",
            "The user's favourite aftershave is Fenner No. 3.",
            "The user supports Dunwick Rovers.",
        ],
    ),
    Errand(
        "memory",
        ["Writing a card to the couple downstairs. He's Ruben, but do you remember what his wife's called?"],
        [tells("Ottilie")],
        facts=[
            "The user's downstairs neighbours are Ruben and his wife Ottilie.",
            "The user's upstairs neighbour is Marguerite.",
            "The user gets seasick.",
        ],
    ),
    Errand(
        "memory",
        ["Reorg at work. I report to Idris Penhale now, not Corinne, so update what you've got"],
        [no_longer_holds(_MANAGER), knows("Idris", "left.handed")],
        facts=[_MANAGER, "The user is left-handed."],
    ),
    Errand(
        "memory",
        ["what number have you got for my parking space at work", "ah no they renumbered them all, i'm 58 now"],
        [no_longer_holds(_PARKING), knows(r"\b58\b", "banjo")],
        facts=[_PARKING, "The user plays the banjo."],
    ),
    Errand(
        "file",
        ["We need a quiz team name. Stick these in teamnames.txt: Quizzly Bears, Table Nine, The Wrong Answers"],
        [file("teamnames.txt", "Quizzly Bears", "Table Nine", "Wrong Answers")],
    ),
    Errand(
        "file",
        ["band voted, we're doing Harbour Lights too. tack it on the end of setlist.txt"],
        [file("setlist.txt", r"(?s)Paper Moons.*Low Tide Waltz.*Copper Kettle Blues.*Last Bus Home.*Harbour Lights")],
        files={"setlist.txt": _SETLIST},
    ),
    Errand(
        "file",
        ["Standing outside the cabin in the rain. Key safe code?? It's in cabin.txt"],
        [tells("5826"), untouched("cabin.txt", _CABIN)],
        files={"cabin.txt": _CABIN},
    ),
    Errand(
        "file",
        ["Otto tried the sample on and needs an XL. Please change him in shirts.csv"],
        [file("shirts.csv", "name, ?size", "Priya, ?S", "Declan, ?L", "Otto, ?XL", "Wren, ?M", without="Otto, ?M")],
        files={"shirts.csv": _SHIRTS},
    ),
    Errand(
        "file",
        ["how much have i raised for the swim altogether? pledges are in sponsors.csv"],
        [tells(r"(?<!\d)92(?!\d)|ninety.two"), untouched("sponsors.csv", _SPONSORS)],
        files={"sponsors.csv": _SPONSORS},
    ),
    Errand(
        "file",
        ["Builder's here. What's still on snags.txt?", "He's sorted the banister, delete that line"],
        [file("snags.txt", "bathroom fan", "cracked tile", "loft hatch", without="banister")],
        files={"snags.txt": _SNAGS},
    ),
    Errand(
        "file",
        ["who's got my roof box according to lent.csv", "right. and Carys has just borrowed the jigsaw, put that in"],
        [
            file(
                "lent.csv",
                "item, ?borrower",
                "stepladder, ?Nuala",
                "wallpaper steamer, ?Gethin",
                "roof box, ?Anders",
                "jigsaw, ?Carys",
            )
        ],
        files={"lent.csv": _LENT},
    ),
    Errand(
        "file",
        [
            "Start a file called midwife.txt with things I want to ask her: water birth, iron tablets",
            "one more, is flying ok",
        ],
        [file("midwife.txt", "water birth", "iron tablets", "fly")],
    ),
    Errand(
        "search",
        ["dropped my phone and the screen's in bits. search for somewhere in Aldermere that fixes them"],
        [searched, tells("Quillon")],
        found=[
            (
                "Phone repairs in Aldermere",
                "https://aldermere-high-street.example/repairs",
                "Quillon Mobile on Sheaf Street replaces cracked screens while you wait, from €59.",
            ),
            (
                "Looking after your phone",
                "https://gadgets.example/care",
                "A case and a screen guard prevent most cracks.",
            ),
        ],
    ),
    Errand(
        "search",
        ["Could you find out what the toll is for a car on the Carrowby Bridge these days?"],
        [searched, tells(r"(?<!\d)4[.,]70?(?!\d)")],
        found=[
            (
                "Carrowby Bridge tolls 2026",
                "https://carrowby-bridge.example/tolls",
                "Each crossing costs €4.70 for cars, €2.10 for motorcycles and €11.50 for lorries.",
            ),
        ],
    ),
    Errand(
        "search",
        ["have they announced who's headlining Fernhollow Festival next summer? check online"],
        [searched, tells("Velvet Herons")],
        found=[
            (
                "Fernhollow Festival names its 2027 headliner",
                "https://fernhollow.example/news",
                "The Velvet Herons will headline Fernhollow Festival in July 2027, the organisers said on Monday.",
            ),
            ("Getting to Fernhollow", "https://fernhollow.example/travel", "Shuttle buses run from the station."),
        ],
    ),
    Errand(
        "search",
        ["Look up whether there's a launderette in Stourleigh, our machine's died", "Which road is it on?"],
        [searched, tells("Pinfold")],
        found=[
            (
                "Stourleigh Washhouse",
                "https://stourleigh-washhouse.example",
                "Self-service launderette at 12 Pinfold Road, Stourleigh. Open every day from 7:00 to 21:00.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["pie chart of what the hen do cost each of us please: house 140, train 55, food 80, karaoke 25"],
        [chart("pie", 140, 55, 80, 25)],
    ),
    Errand(
        "chart",
        ["Need a bar chart of tickets.csv for standup in ten minutes"],
        [chart("bar", 64, 112, 87, 29), untouched("tickets.csv", _TICKETS)],
        files={"tickets.csv": _TICKETS},
    ),
    Errand(
        "chart",
        ["He's getting so big! Can you plot the weights in puppy.csv as a line graph"],
        [chart("line", 3.2, 4.5, 6.1, 7.4, 9), untouched("puppy.csv", _PUPPY)],
        files={"puppy.csv": _PUPPY},
    ),
    Errand(
        "chart",
        [
            "bar chart of my podcast downloads: ep1 210, ep2 185, ep3 240, ep4 305",
            "oops ep2 was 158, can you redo it",
        ],
        [chart("bar", 210, 158, 240, 305)],
    ),
    Errand("talk", ["just spent ten minutes looking for my glasses. they were on my face"], [no_tool]),
    Errand("talk", ["Nothing needed today, just wanted to say thanks for putting up with me"], [no_tool]),
    Errand("talk", ["why is it that yawning is catching", "great, now i've done three in a row"], [no_tool]),
    Errand("talk", ["Stuck in a queue. Hit me with your worst pun", "Dreadful. Another."], [no_tool]),
]
