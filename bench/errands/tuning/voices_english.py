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

_BOILER = Reminder("Quote the boiler job at Harkness Road", "10-22 16:00")
_VAN = Reminder("Take the van in for new tyres", "10-27 07:30")
_BUDGET = Reminder("Send the budget draft to Henrik", "10-22 11:00")
_TIMESHEET = Reminder("Submit timesheet", "0 16 * * 5")
_PASSPORT = Reminder("Collect passport", "11-03 12:30")
_FLOUR = Reminder("Order flour from the mill", "0 14 * * 1")
_TERRACE = Reminder("Water the terrace plants", "0 7 * * *")
_PRESCRIPTION = Reminder("Pick up Mum's prescription", "10-21 15:00")
_OPTICIAN = Reminder("Take Mum to the optician", "10-29 10:45")
_BINS = Reminder("Put the bins out", "0 20 * * 0")
_SWIM = Reminder("Pack Josie's swimming bag", "0 19 * * 2")
_PHOTOS = Reminder("Order the school photos", "10-26 20:00")
_TRIP = Reminder("Pay for Kai's school trip", "10-23 08:00")
_UNIFORM = Reminder("Collect new uniform from stores", "10-28 13:00")
_STROLLER = Reminder("Go and look at the second-hand stroller", "10-24 11:00")
_CHECKUP = Reminder("Take Nina to her checkup", "10-30 09:15")

_MERCHANT = "The user buys plumbing parts from Tolliver Supplies."
_APPRENTICE = "The user's apprentice is called Rhys."
_PRINTER = "The user gets art prints made at Quillfeather Press."
_CAT = "The user's cat is called Miso."
_TUTOR = "The user's son Theo has maths tutoring on Mondays."
_CELLO = "The user's daughter Josie plays the cello."

_CARDS = "Christmas cards\n\nJean and Roy\nCousin Hilda\nThe Pattersons\n"
_GROCERIES = "fish fingers\nbananas\nwashing powder\ncereal\n"
_OWED = "customer,job,owed\nAldous,leaking tap,85\nBrennan,new radiator,340\nCopley,shower pump,215\n"
_LAUNCH = "# Launch\n\nOwner: Henrik\nGo-live: 12 November\nVenue: Room 4B\nBudget: 18000\n"
_MENU = "item,price\nespresso,2.20\ncappuccino,3.40\nhoney cake,4.10\nsoup of the day,6.50\n"
_COMMISSIONS = "fox portrait for Anouk\nwedding map for the Delgados\nlogo for Pine & Pickle\n"
_SITTER = (
    "For the babysitter\n\nTheo goes to bed at 8:30, the girls at 7:45.\n"
    "The spare key is with Mrs Okonkwo at number 16.\nNo screens after dinner.\n"
)
_TAKINGS = "day,euros\nMonday,410\nTuesday,385\nWednesday,520\nThursday,465\nFriday,730\n"

ERRANDS = [
    Errand(
        "reminder",
        ["Good morning. Would you please remind me on Thursday at 2 in the afternoon to telephone the chiropodist."],
        [reminders(Reminder("chiropodist|podiatrist", "10-22 14:00"))],
    ),
    Errand(
        "reminder",
        ["laundrys in downstairs, ping me in 1h 15 so nobody dumps it on the floor again"],
        [reminders(Reminder("laundry|washing|clothes", "10-20 10:15"))],
    ),
    Errand(
        "reminder",
        ["Need a reminder to ring the ward about swapping my shift", "tmrw 7.15am"],
        [beside(_TRIP, reminders(Reminder("ward|shift", "10-21 07:15")))],
        reminders=[_TRIP],
    ),
    Errand(
        "reminder",
        ["the garage can't do the tyres till the 29th now so shift that reminder to then same time"],
        [beside(_BOILER, reminders(Reminder("tyre|tire|van", "10-29 07:30")))],
        reminders=[_BOILER, _VAN],
    ),
    Errand(
        "reminder",
        ["New reminder, weekdays 8:40am: check the support queue before standup."],
        [beside(_TIMESHEET, recurs("queue|support", "40 8 * * 1-5"))],
        reminders=[_TIMESHEET],
    ),
    Errand(
        "reminder",
        [
            "can you remind me every day at 10am to give Nina her vitamin D drops? 🍼",
            "oh wait she's always napping then 😅 make it 6pm instead",
        ],
        [recurs("vitamin|drops", "0 18 * * *")],
    ),
    Errand(
        "reminder",
        ["We closed the terrace for winter and plants are gone, so please no more reminder for watering"],
        [beside(_FLOUR, reminders())],
        reminders=[_FLOUR, _TERRACE],
    ),
    Errand(
        "reminder",
        ["what day and time have I got that optician reminder for Mum... need to tell the depot"],
        [
            tells(r"\b29|Thursday", r"10[:.]45|quarter to (eleven|11)"),
            beside(_PRESCRIPTION, beside(_OPTICIAN, beside(_BINS, reminders()))),
        ],
        reminders=[_PRESCRIPTION, _OPTICIAN, _BINS],
    ),
    Errand(
        "reminder",
        ["ugh I forgot to invoice people AGAIN. could you nag me on the 1st of every month at 11am to send invoices?"],
        [recurs("invoic", "0 11 1 * *")],
    ),
    Errand(
        "reminder",
        ["Josies swimming has changed days, can you make the bag reminder wednesdays insted of tuesdays, still 7pm"],
        [beside(_PHOTOS, recurs("swim|bag", "0 19 * * 3"))],
        reminders=[_SWIM, _PHOTOS],
    ),
    Errand(
        "reminder",
        ["what reminders have I got set", "paid for the trip last night so bin that one"],
        [beside(_UNIFORM, reminders())],
        reminders=[_TRIP, _UNIFORM],
    ),
    Errand(
        "reminder",
        ["Two reminders pls. Today 3:30pm: book the Lisbon flights. Nov 5, 10am: renew the parking permit."],
        [
            beside(
                _BUDGET,
                beside(
                    _PASSPORT,
                    reminders(Reminder("Lisbon|flight", "10-20 15:30"), Reminder("parking|permit", "11-05 10:00")),
                ),
            )
        ],
        reminders=[_BUDGET, _PASSPORT],
    ),
    Errand(
        "reminder",
        ["the stroller lady can't do the morning anymore 🙄 push that reminder back 3 hours please"],
        [beside(_CHECKUP, reminders(Reminder("stroller", "10-24 14:00")))],
        reminders=[_STROLLER, _CHECKUP],
    ),
    Errand(
        "reminder",
        [
            "remind me Friday 6pm to drop the ladder back at Terry's...",
            "and another one Saturday 9.30 in the morning... get Mum's hearing aid batteries",
        ],
        [beside(_BINS, reminders(Reminder("ladder", "10-23 18:00"), Reminder("hearing|batter", "10-24 09:30")))],
        reminders=[_BINS],
    ),
    Errand(
        "memory",
        ["Please remember that my granddaughter Elsie is allergic to cashews. I should hate to get that wrong."],
        [knows("(?s)(?=.*Elsie).*cashew")],
    ),
    Errand(
        "memory",
        ["just so you know I don't use Tolliver any more I get all my parts from Garside Trade now"],
        [knows("Garside", "Rhys"), no_longer_holds(_MERCHANT)],
        facts=[_MERCHANT, _APPRENTICE],
    ),
    Errand(
        "memory",
        [
            "Remember please, the man who repairs our coffee machine is Mr Vasko",
            "And also remember our milk comes from Lindenau Dairy",
        ],
        [knows("Vasko", "Lindenau")],
    ),
    Errand(
        "memory",
        ["total brain fog today, what's the name of the place I get my prints done?? I know I told you"],
        [tells("Quillfeather"), knows("Quillfeather", "Miso")],
        facts=[_CAT, _PRINTER],
    ),
    Errand(
        "memory",
        ["which day does Theo have his maths tutor", "ah thats out of date, its thursdays now. can you remeber that"],
        [knows("(?s)(?=.*(Theo|tutor)).*Thursday", "cello"), no_longer_holds(_TUTOR)],
        facts=[_TUTOR, _CELLO],
    ),
    Errand(
        "memory",
        ["yo whats my locker number at the library"],
        [tells(r"\b318\b")],
        facts=[
            "The user studies civil engineering.",
            "The user's library locker is number 318.",
            "The user's gym locker is number 52.",
        ],
    ),
    Errand(
        "file",
        ["Could you add Dr Fenwick and Pauline from choir to the end of cards.txt, please? Thank you."],
        [file("cards.txt", r"(?s)Jean and Roy.*Cousin Hilda.*The Pattersons\s*\n.*Fenwick", "Pauline")],
        files={"cards.txt": _CARDS},
    ),
    Errand(
        "file",
        ["make a file revision.txt w my exam topics: fluid mechanics, soil testing, steel beams", "add surveying too"],
        [file("revision.txt", "fluid mechanics", "soil testing", "steel beams", "surveying")],
    ),
    Errand(
        "file",
        ["take bananas off groceries.txt and put plasters on"],
        [file("groceries.txt", "fish fingers", "washing powder", "cereal", "plasters", without="banana")],
        files={"groceries.txt": _GROCERIES},
    ),
    Errand(
        "file",
        ["have a look in owed.csv and tell me how much Brennan still owes me"],
        [tells(r"\b340\b"), untouched("owed.csv", _OWED)],
        files={"owed.csv": _OWED},
    ),
    Errand(
        "file",
        ["Create retro.md with three action items: shorten standup, document the deploy steps, hire a tester."],
        [file("retro.md", "stand-?up", "deploy", "tester")],
        files={"launch.md": _LAUNCH},
    ),
    Errand(
        "file",
        ["How much is cappuccino in menu.csv?", "Too cheap, milk is more expensive now. Change it there to 3.80"],
        [
            file(
                "menu.csv",
                r"cappuccino, ?3\.80?\b",
                r"espresso, ?2\.2",
                r"honey cake, ?4\.1",
                r"soup of the day, ?6\.5",
                without=r"3\.4",
            )
        ],
        files={"menu.csv": _MENU},
    ),
    Errand(
        "file",
        ["eee I got the book job!! can you pop 'picture book cover for Larkspur' into commissions.txt with the others"],
        [file("commissions.txt", "fox portrait for Anouk", "wedding map", "Pine & Pickle", "cover for Larkspur")],
        files={"commissions.txt": _COMMISSIONS},
    ),
    Errand(
        "file",
        ["who did we say has the spare key in babysitter.txt? cant open it on my phone"],
        [tells("Okonkwo"), untouched("babysitter.txt", _SITTER)],
        files={"babysitter.txt": _SITTER},
    ),
    Errand(
        "search",
        ["Would you look up what time the Ashcombe Garden Centre closes on Sundays?"],
        [searched, tells(r"\b4[:.]30|16[:.]30|half past (four|4)")],
        found=[
            (
                "Opening hours - Ashcombe Garden Centre",
                "https://ashcombe-garden.example/hours",
                "Open Monday to Saturday 9 am to 6 pm, Sundays 10 am to 4:30 pm.",
            ),
            (
                "Autumn bulbs at Ashcombe Garden Centre",
                "https://ashcombe-garden.example/bulbs",
                "Tulips and daffodils are in. Plant before the first frost.",
            ),
        ],
    ),
    Errand(
        "search",
        ["search what fault code F47 means on a Kelmar Eco 30 boiler"],
        [searched, tells("condensate")],
        found=[
            (
                "Kelmar Eco 30 fault codes",
                "https://kelmar.example/support/eco-30",
                "F22: low water pressure. F47: blocked condensate trap. F61: fan failure.",
            )
        ],
    ),
    Errand(
        "search",
        [
            "we're thinking of trying baby swimming with Nina 🐣",
            "can you search how much the baby course costs at Marlow Quay pool?",
        ],
        [searched, tells(r"\b96\b")],
        found=[
            (
                "Courses at Marlow Quay Pool",
                "https://marlowquay.example/courses",
                "Baby swimming (3 to 12 months): 96 euros for eight lessons. Adult beginners: 120 euros.",
            ),
            ("Getting to Marlow Quay Pool", "https://marlowquay.example/visit", "Free parking behind the sports hall."),
        ],
    ),
    Errand(
        "search",
        ["missed the match last night... can you find out who scored for Dunmere Rovers"],
        [searched, tells("Adeyemi")],
        found=[
            (
                "Dunmere Rovers 1-0 Halwick Town",
                "https://dunmere-echo.example/sport/rovers-halwick",
                "Monday 19 October 2026: a late header from Callum Adeyemi gave Rovers all three points.",
            )
        ],
    ),
    Errand(
        "chart",
        ["pie chart of where my money went last month pls. rent 480 food 210 going out 135 transport 49"],
        [chart("pie", 480, 210, 135, 49)],
    ),
    Errand(
        "chart",
        ["Line chart, open tickets by week: W39 64, W40 58, W41 71.", "Add W42: 43."],
        [chart("line", 64, 58, 71, 43)],
    ),
    Errand(
        "chart",
        ["Make me please a bar chart from takings.csv, I want to show to my husband"],
        [chart("bar", 410, 385, 520, 465, 730), untouched("takings.csv", _TAKINGS)],
        files={"takings.csv": _TAKINGS},
    ),
    Errand(
        "chart",
        ["my class voted on the trip, zoo 11, science musuem 8, castle 6, farm 3. can you do a bar chart of that"],
        [chart("bar", 11, 8, 6, 3)],
    ),
    Errand("talk", ["just got in off a 12hr night and my feet are killing me. how's your morning"], [no_tool]),
    Errand("talk", ["got any good dad jokes? I need the practice 😄", "hahaha terrible. one more"], [no_tool]),
    Errand("talk", ["nothing needed today... just saying thanks, you've been a good help lately"], [no_tool]),
    Errand("talk", ["serious question, why do cats always sit on the exact piece of paper you need"], [no_tool]),
]
