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
    only_fact_about,
    recurs,
    reminders,
    searched,
    tells,
    untouched,
)

_TYRES = Reminder("Take the car in for winter tyres", "10-28 08:30")
_HAIRCUT = Reminder("Haircut with Dario", "10-22 16:00")
_LIBRARY = Reminder("Return the library books", "10-24 11:00")
_LANDLORD = Reminder("Email the landlord about the radiator", "10-21 12:00")
_CAKE = Reminder("Collect Noor's birthday cake", "10-30 15:15")
_VET = Reminder("Take Biscuit to the vet", "11-03 17:40")
_RECYCLING = Reminder("Put the recycling out", "0 20 * * 3")
_STRETCHES = Reminder("Do the back stretches", "0 7 * * *")
_TIMESHEET = Reminder("Submit the timesheet", "0 16 * * 5")

_GYM = "The user goes to the gym at Ferrow Fitness."
_MANAGER = "The user's manager is Colette Brandvold."
_PAINT = "The user's hallway is painted in the shade Misty Heron."
_BROTHER = "The user's brother Anselm lives in Quarrington Vale."
_COFFEE = "The user drinks their coffee black."
_PLUMBER = "The user's plumber is Wes Okonedo."

_GROCERIES = "oat milk\nbananas\nrice\nwashing-up liquid\n"
_TODO = "- renew passport\n- fix the bike light\n- sell the old monitor\n- book the eye test\n"
_SITTER = "For the babysitter\n\nDinner is at 6:00.\nBedtime is 7:30.\nSpare pyjamas are in the bottom drawer.\n"
_SPENDING = "date,item,amount\n2026-10-16,petrol,58.20\n2026-10-18,cinema,24.00\n"
_COTTAGE = (
    "Cottage weekend\n\nAddress: 4 Sallow Lane, Upper Denwick\nCheck-in from 3pm.\n"
    "The host is Marguerite.\nPark behind the Lantern Bakery, not in the lane.\n"
)
_POTLUCK = "name,bringing\nHattie,lasagne\nOsman,salad\nLeopold,tiramisu\nYuki,garlic bread\n"
_POWER = "month,kwh\nJune,182\nJuly,169\nAugust,175\nSeptember,214\n"

ERRANDS = [
    Errand(
        "reminder",
        ["remind me in 35 mins to hang up the laundry"],
        [reminders(Reminder("laundry|washing", "10-20 09:35"))],
    ),
    Errand(
        "reminder",
        ["Can you remind me tomorrow at 6:15pm to call Aunt Rosalind back? I keep missing her"],
        [beside(_LANDLORD, reminders(Reminder("Rosalind|aunt", "10-21 18:15")))],
        reminders=[_LANDLORD],
    ),
    Errand(
        "reminder",
        ["my free trial of Streamly runs out on Nov 10. remind me the day before at 10am to cancel it"],
        [reminders(Reminder("Streamly|trial", "11-09 10:00"))],
    ),
    Errand(
        "reminder",
        ["Two reminders for this Friday please: 7:45am pack Milo's swimming kit, and 5pm pick up the dry cleaning"],
        [reminders(Reminder("swim", "10-23 07:45"), Reminder("dry.?clean", "10-23 17:00"))],
    ),
    Errand(
        "reminder",
        ["I need a reminder to post the parcel, hang on let me check when I'm free", "ok, Thursday at 1pm"],
        [beside(_RECYCLING, reminders(Reminder("parcel|package", "10-22 13:00")))],
        reminders=[_RECYCLING],
    ),
    Errand(
        "reminder",
        ["remind me to take the chicken out of the freezer at 2pm today", "actually make that 12:30"],
        [reminders(Reminder("chicken|freezer", "10-20 12:30"))],
    ),
    Errand(
        "reminder",
        ["I keep leaving my work badge at home. ping me about it every weekday at 7:50 in the morning"],
        [recurs("badge", "50 7 * * 1-5")],
    ),
    Errand(
        "reminder",
        ["Set up a reminder to pay the credit card bill on the 26th of every month, 9:30am"],
        [beside(_TIMESHEET, recurs("credit|card", "30 9 26 * *"))],
        reminders=[_TIMESHEET],
    ),
    Errand(
        "reminder",
        ["remind me to water the plants every Sunday at 6pm", "oh and on Wednesdays too, same time"],
        [recurs("water|plant", "0 18 * * 0,3")],
    ),
    Errand(
        "reminder",
        ["Dario's off sick so my haircut got pushed. Move the reminder to Tuesday the 27th, same time"],
        [beside(_LIBRARY, beside(_RECYCLING, reminders(Reminder("hair|Dario", "10-27 16:00"))))],
        reminders=[_HAIRCUT, _LIBRARY, _RECYCLING],
    ),
    Errand(
        "reminder",
        ["7am just isn't happening for the back stretches lol. change that reminder to 9pm from now on"],
        [beside(_TYRES, recurs("stretch", "0 21 * * *"))],
        reminders=[_STRETCHES, _TYRES],
    ),
    Errand(
        "reminder",
        ["took the library books back yesterday so you can drop that reminder"],
        [beside(_CAKE, beside(_TIMESHEET, reminders()))],
        reminders=[_LIBRARY, _CAKE, _TIMESHEET],
    ),
    Errand(
        "reminder",
        ["what reminders do I have at the moment?", "cancel the tyres one, my neighbour's doing them for me"],
        [beside(_VET, beside(_LANDLORD, reminders()))],
        reminders=[_LANDLORD, _TYRES, _VET],
    ),
    Errand(
        "reminder",
        ["what time did I set the vet reminder for?"],
        [beside(_VET, beside(_CAKE, reminders())), tells(r"(17|5)[:.]40|twenty to six")],
        reminders=[_CAKE, _VET],
    ),
    Errand(
        "memory",
        ["Remember that my daughter Elke is allergic to cashews"],
        [knows(r"(?s)(?=.*(Elke|daughter)).*cashew")],
    ),
    Errand(
        "memory",
        ["so I don't have to look it up every time, keep in mind that our printer takes TN-247 toner"],
        [knows(r"TN.?247", "coffee black")],
        facts=[_COFFEE],
    ),
    Errand(
        "memory",
        ["I've switched gyms btw, I go to Tidemark Athletic now, not Ferrow. update what you've got"],
        [knows("Tidemark", "Brandvold"), no_longer_holds(_GYM)],
        facts=[_GYM, _MANAGER],
    ),
    Errand(
        "memory",
        ["please remember my parking space at work is number 58", "sorry, typo, it's 85"],
        [only_fact_about(r"park|\b58\b", r"\b85\b")],
    ),
    Errand(
        "memory",
        ["I'm at the DIY shop, what was the paint colour we used in the hallway?"],
        [tells("Misty Heron"), knows("Misty Heron")],
        facts=[_COFFEE, _PAINT, _BROTHER],
    ),
    Errand(
        "memory",
        ["ugh, the kitchen tap is dripping again", "what's my plumber called?"],
        [tells(r"\bWes\b|Okonedo"), knows("Okonedo")],
        facts=[_MANAGER, _PLUMBER, _BROTHER],
    ),
    Errand(
        "file",
        ["Make a file called packing.txt with: charger, toothbrush, raincoat, earplugs and slippers"],
        [file("packing.txt", "charger", "toothbrush", "raincoat", "earplugs", "slippers")],
    ),
    Errand(
        "file",
        [
            "start a gifts.md for christmas ideas. so far a teapot for Mum and a head torch for Joel",
            "add a jigsaw for Grandad",
        ],
        [file("gifts.md", "tea ?pot", "Mum", "head.?torch", "Joel", "jigsaw", "Grandad")],
    ),
    Errand(
        "file",
        ["add lemons and tin foil to groceries.txt"],
        [file("groceries.txt", "oat milk", "bananas", "rice", "washing-up liquid", r"\blemons", r"\btin ?foil")],
        files={"groceries.txt": _GROCERIES, "todo.md": _TODO},
    ),
    Errand(
        "file",
        ["Spent 13.75 at the pharmacy today, can you log it in spending.csv"],
        [
            file(
                "spending.csv",
                "date,item,amount",
                r"2026-10-16,petrol,58\.20?\s",
                r"2026-10-18,cinema,24(\.00?)?\s",
                r"(?m)^2026-10-20,[^,\n]*pharmacy[^,\n]*, ?13\.75",
            )
        ],
        files={"spending.csv": _SPENDING},
    ),
    Errand(
        "file",
        ["In babysitter.txt change bedtime to 8:15, they're allowed up later now"],
        [file("babysitter.txt", r"Bedtime.*8:15", "Dinner is at 6:00", "bottom drawer", without="7:30")],
        files={"babysitter.txt": _SITTER},
    ),
    Errand(
        "file",
        ["what's left on todo.md?", "delete the monitor line, I'm keeping it after all"],
        [file("todo.md", "renew passport", "fix the bike light", "book the eye test", without="monitor")],
        files={"todo.md": _TODO},
    ),
    Errand(
        "file",
        ["can you check cottage.txt and tell me where we're meant to park"],
        [tells("Lantern"), untouched("cottage.txt", _COTTAGE)],
        files={"cottage.txt": _COTTAGE},
    ),
    Errand(
        "file",
        ["Is anyone bringing dessert according to potluck.csv? who?"],
        [tells("Leopold"), untouched("potluck.csv", _POTLUCK)],
        files={"potluck.csv": _POTLUCK},
    ),
    Errand(
        "search",
        ["can you look up what time Harrowmere pool closes on Sundays"],
        [searched, tells(r"(4|16)[:.]45")],
        found=[
            (
                "Opening hours | Harrowmere Pool",
                "https://harrowmere-pool.example/hours",
                "Monday to Friday 6:30am to 9pm. Saturday 8am to 6pm. Sunday 8am to 4:45pm.",
            ),
            (
                "Swimming lessons at Harrowmere Pool",
                "https://harrowmere-pool.example/lessons",
                "Lessons for children and adults run throughout term time.",
            ),
        ],
    ),
    Errand(
        "search",
        ["How much is an adult ticket for Pellbrook Zoo these days?"],
        [searched, tells(r"23[.,]50?")],
        found=[
            (
                "Ten days out with the kids",
                "https://daysout.example/ten",
                "Pellbrook Zoo is a favourite, with its new otter enclosure and a large playground.",
            ),
            (
                "Tickets - Pellbrook Zoo",
                "https://pellbrookzoo.example/tickets",
                "2026 prices: adults €23.50, children aged 3 to 15 €14, under 3s free.",
            ),
        ],
    ),
    Errand(
        "search",
        ["who won the Ostley Rovers match last night?"],
        [searched, tells("Carnwick")],
        found=[
            (
                "Carnwick Town 3-1 Ostley Rovers: match report",
                "https://ostleygazette.example/sport/carnwick-report",
                "Carnwick Town beat Ostley Rovers 3-1 on Monday night, 19 October 2026, with two late goals.",
            ),
        ],
    ),
    Errand(
        "search",
        ["search when the Wendlecombe Christmas market starts this year", "and where is it being held?"],
        [searched, tells("Cordwainer")],
        found=[
            (
                "Wendlecombe Christmas Market 2026",
                "https://visitwendlecombe.example/christmas",
                "The market runs from 27 November to 22 December in Cordwainer Square. Entry is free.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["bar chart of my steps last week pls: Mon 6400, Tue 9100, Wed 4800, Thu 11200, Fri 7500"],
        [chart("bar", 6400, 9100, 4800, 11200, 7500)],
    ),
    Errand(
        "chart",
        ["Show my monthly budget as a pie chart, in euros. Rent 950, food 380, transport 120, fun 160, savings 300"],
        [chart("pie", 950, 380, 120, 160, 300)],
    ),
    Errand(
        "chart",
        ["Could you plot electricity.csv as a line chart?"],
        [chart("line", 182, 169, 175, 214), untouched("electricity.csv", _POWER)],
        files={"electricity.csv": _POWER},
    ),
    Errand(
        "chart",
        [
            "make a bar chart of the votes for our team lunch: thai 7, pizza 5, burgers 3",
            "oops I left out sushi, it got 6. can you redo it",
        ],
        [chart("bar", 7, 5, 3, 6)],
    ),
    Errand("talk", ["morning! how's it going?"], [no_tool]),
    Errand("talk", ["why does the first pancake always come out wrong"], [no_tool]),
    Errand("talk", ["Thanks for all the help lately, you're a star"], [no_tool]),
    Errand("talk", ["this meeting is so dull, tell me a joke", "haha that's terrible. one more"], [no_tool]),
]
