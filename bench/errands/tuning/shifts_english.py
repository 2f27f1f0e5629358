"""Errands of every kind, in English. They are model-written, and their places and people made up."""

from bench.errands.errand import (
    Errand,
    Reminder,
    beside,
    chart,
    either,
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

_TUNER = Reminder("Let the piano tuner in", "11-05 13:40")
_HYMNS = Reminder("Send the hymn numbers to the vicar", "0 10 * * 4")
_INVOICES = Reminder("Approve carrier invoices", "0 15 * * 3")
_FORKLIFT = Reminder("Book the forklift inspection", "10-28 10:00")
_WORMER = Reminder("Fetch the wormer from the vet", "10-23 11:30")
_FENCE = Reminder("Check the electric fence battery", "0 8 * * 6")
_BUNDLE = Reminder("File the Ashgrove bundle", "10-26 12:00")
_LICENCE = Reminder("Renew practising certificate", "10-30 09:30")
_STRETCH = Reminder("Do the knee stretches", "0 21 * * *")
_PADS = Reminder("Buy brake pads", "10-22 17:00")
_MARKING = Reminder("Enter Year 9 marks", "10-23 15:30")
_GOGGLES = Reminder("Count the lab goggles", "11-02 07:50")
_BACKUP = Reminder("Swap the backup drive", "0 18 * * 5")
_BALLOONS = Reminder("Pick up the balloons", "10-24 10:00")

_DOCTOR = "The user's doctor is Dr Pellow."
_CHOIR = "The user directs a church choir."
_RAM = "The user's ram is called Brigadier."
_HAY = "The user buys hay from Denzil Trewin at Carrow Farm."
_COLLIE = "The user has a collie called Fly."
_BIKE = "The user rides a green single-speed bike."
_WORK = "The user works as a courier for Zipwick."
_LOCKER = "The user's locker at the pool is number 274."
_SQUAD = "The user coaches the junior swimming squad."

_DOCKS = "dock,carrier,slot\n1,Norvale Freight,06:00\n2,Brack & Sons,08:30\n3,Ostrel Logistics,11:00\n"
_FEED = "ewe nuts\nmineral lick\nlayers pellets\n"
_HOURS = "matter,hours\nAshgrove,12.5\nMerriden,7\nColdwell,4.5\nTasker,9\n"
_HEARING = (
    "# Merriden hearing\n\nDate: 17 November\nCourtroom: 6\nJudge: Halloran\n"
    "Opposing counsel: Ines Vantongeren\nOur witness: Paul Sedgwick\n"
)
_GEAR = "rain jacket\nfront light\nwinter gloves\nphone mount\nspare tube\n"
_RELAY = "Medley relay\n\nBackstroke: Imogen\nBreaststroke: Farah\nButterfly: Lotte\nFreestyle: Bea\n"
_BOOKS = "title,author,status\nThe Salt Orchard,Mina Verrall,finished\nNine Winters,Tom Askey,reading\n"
_BILLS = "rent 640\nelectricity 72\ninternet 35\nphone 18\n"

ERRANDS = [
    # 74, a retired choir director: full, courteous sentences.
    Errand(
        "reminder",
        ["I have promised to bake for the parish sale. Kindly remind me on 6 November at half past three to buy eggs."],
        [beside(_HYMNS, reminders(Reminder("egg", "11-06 15:30")))],
        reminders=[_HYMNS],
    ),
    Errand(
        "reminder",
        ["I know I set a reminder about the piano tuner, but I cannot think which day he comes. Could you look?"],
        [
            tells(r"\b0?5(th)?( of)? Nov|Nov\w*\.? (the )?0?5(th)?\b|11[-/]0?5|\b0?5[./]11"),
            beside(_TUNER, beside(_HYMNS, reminders())),
        ],
        reminders=[_HYMNS, _TUNER],
    ),
    Errand(
        "memory",
        ["Dr Pellow has retired, I am sorry to say. My doctor is now Dr Nandakumar, so do please bear that in mind."],
        [knows("Nandakumar", "choir"), no_longer_holds(_DOCTOR)],
        facts=[_DOCTOR, _CHOIR],
    ),
    Errand(
        "talk",
        ["There is a robin singing his heart out on my gatepost, and in better tune than my tenors. How are you?"],
        [no_tool],
    ),
    # 20, a biology student: lower case, abbreviations.
    Errand(
        "reminder",
        ["gotta hand in the genetics lab report friday, remind me thurs 7pm", "hm actually 4pm, im out that evening"],
        [reminders(Reminder("genetics|report", "10-22 16:00"))],
    ),
    Errand(
        "file",
        ["make a file revision.txt w these topics: meiosis, krebs cycle, enzyme kinetics, osmosis"],
        [file("revision.txt", "meiosis", "krebs", "enzyme kinetics", "osmosis")],
    ),
    Errand(
        "search",
        ["how much is a student day pass at gritstack bouldering in wendlow, can u look it up"],
        [searched, tells(r"8[.,]75")],
        found=[
            (
                "Prices - Gritstack Bouldering, Wendlow",
                "https://example.com/gritstack/prices",
                "Day pass: adults €13.00, students €8.75, under 14s €6.00. Shoe hire €3.00.",
            ),
            (
                "Indoor climbing around Wendlow",
                "https://example.com/wendlow/climbing",
                "Gritstack has 120 problems, reset every fortnight, and a small cafe.",
            ),
        ],
    ),
    Errand("talk", ["just sat thru a whole lecture before realising it wasnt my module lmao"], [no_tool]),
    # 46, a warehouse manager: clipped.
    Errand(
        "reminder",
        ["Mon and Thu, 6:45am, ongoing: remind me to walk the fire exits."],
        [beside(_INVOICES, recurs("fire|exit", "45 6 * * 1,4"))],
        reminders=[_INVOICES],
    ),
    Errand(
        "reminder",
        ["Carrier invoices reminder. Move to Tuesdays 11am going forward."],
        [beside(_FORKLIFT, recurs("invoice", "0 11 * * 2"))],
        reminders=[_INVOICES, _FORKLIFT],
    ),
    Errand(
        "file",
        ["docks.csv: Brack's slot is now 09:15. Update."],
        [
            file(
                "docks.csv",
                r"2, ?Brack & Sons, ?0?9:15",
                r"Norvale Freight, ?06:00",
                r"Ostrel Logistics, ?11:00",
                without=r"(?m)^2,[^,]*, ?08:30",
            )
        ],
        files={"docks.csv": _DOCKS},
    ),
    Errand(
        "chart",
        ["Bar chart, pallets shipped by shift. Early 312, late 268, night 141."],
        [chart("bar", 312, 268, 141)],
    ),
    # 58, a sheep farmer: dictates, no punctuation.
    Errand(
        "reminder",
        ["right the wife's already been and got the wormer so you can scrap that reminder"],
        [beside(_FENCE, reminders())],
        reminders=[_WORMER, _FENCE],
    ),
    Errand(
        "memory",
        ["who's that fella I get my hay off I told you his name and it's gone clean out of my head"],
        [tells("Denzil|Trewin")],
        facts=[_RAM, _HAY, _COLLIE],
    ),
    Errand(
        "file",
        ["stick sugar beet on the end of feed.txt would you", "oh and rolled barley as well while you're at it"],
        [file("feed.txt", "ewe nuts", "mineral lick", "layers pellets", "sugar ?beet", "rolled barley")],
        files={"feed.txt": _FEED},
    ),
    Errand(
        "search",
        ["can you find out online what date the autumn ewe sale is at Polgarrick market this year"],
        [searched, tells(r"\b12(th)?( of)? Nov|Nov\w*\.? (the )?12|11[-/]12|12[./]11")],
        found=[
            (
                "Sale dates 2026 - Polgarrick Livestock Market",
                "https://example.com/polgarrick/sales",
                "Store cattle: Tuesday 3 November. Autumn ewe sale: Thursday 12 November, from 10:30.",
            )
        ],
    ),
    # 38, a solicitor: exact, businesslike.
    Errand(
        "reminder",
        ["The Coldwell defence is due on 19 November. Please remind me three days before, at 9:30 a.m."],
        [beside(_BUNDLE, reminders(Reminder("Coldwell|defen[cs]e", "11-16 09:30")))],
        reminders=[_BUNDLE],
    ),
    Errand(
        "reminder",
        [
            "Which reminders do I have set at the moment?",
            "Thank you. Please bring the Ashgrove one forward to this Friday at 4 p.m.",
        ],
        [beside(_LICENCE, reminders(Reminder("Ashgrove", "10-23 16:00")))],
        reminders=[_BUNDLE, _LICENCE],
    ),
    Errand(
        "file",
        ["Please check merriden.md and tell me who is appearing for the other side."],
        [tells("Vantongeren"), untouched("merriden.md", _HEARING)],
        files={"merriden.md": _HEARING},
    ),
    Errand(
        "chart",
        ["I should like a pie chart of my time by matter. The figures are in hours.csv."],
        [chart("pie", 12.5, 7, 4.5, 9), untouched("hours.csv", _HOURS)],
        files={"hours.csv": _HOURS},
    ),
    # 26, a bike courier: thumbs, typos.
    Errand(
        "reminder",
        ["knees fine now, dont need the nightly strech reminder anymore"],
        [beside(_PADS, reminders())],
        reminders=[_STRETCH, _PADS],
    ),
    Errand(
        "memory",
        ["do u remember who i ride for", "yeah i left there, im with Parcelhawk now. update that"],
        [knows("Parcelhawk", "single.speed"), no_longer_holds(_WORK)],
        facts=[_WORK, _BIKE],
    ),
    Errand(
        "file",
        ["bought the gloves n the light, take em off gear.txt"],
        [file("gear.txt", "rain jacket", "phone mount", "spare tube", without="gloves|light")],
        files={"gear.txt": _GEAR},
    ),
    Errand(
        "talk",
        ["soaked thru already and its only 9", "ha cheers. least nobody can tell if im sweating"],
        [no_tool],
    ),
    # 33, a swimming coach: cheerful, many exclamation marks.
    Errand(
        "reminder",
        [
            "Hiya! I keep forgetting to send out the squad fee requests, could you remind me monthly?",
            "The 3rd of every month at 12:30 please!",
        ],
        [recurs("fee|squad", "30 12 3 * *")],
    ),
    Errand(
        "memory",
        ["Blanking completely here!! What's my locker number at the pool?"],
        [tells("274")],
        facts=[_SQUAD, _LOCKER],
    ),
    Errand(
        "file",
        ["Poor Lotte's sprained her wrist! Can you swap her out for Yasmin in relay.txt?"],
        [
            file(
                "relay.txt",
                r"Butterfly\W+Yasmin",
                r"Backstroke\W+Imogen",
                r"Breaststroke\W+Farah",
                r"Freestyle\W+Bea",
                without=r"Butterfly\W+Lotte",
            )
        ],
        files={"relay.txt": _RELAY},
    ),
    Errand(
        "chart",
        [
            "Could I get a line graph of Bea's 50m free times? June 36.4, July 35.8, August 35.9, September 34.7",
            "Love it! Add October too, she just swam 34.1!",
        ],
        [chart("line", 36.4, 35.8, 35.9, 34.7, 34.1)],
    ),
    # 51, a chemistry teacher: rambling.
    Errand(
        "reminder",
        [
            "Tomorrow is going to be mayhem, so two reminders for it please: one at 7:40 to get the dry ice from "
            "the prep room, and one at 4:15 in the afternoon to phone Callum's dad, which I keep putting off."
        ],
        [beside(_MARKING, reminders(Reminder("dry.ice", "10-21 07:40"), Reminder("Callum", "10-21 16:15")))],
        reminders=[_MARKING],
    ),
    Errand(
        "reminder",
        [
            "They've just sprung a staff meeting on us for Friday afternoon, naturally, so could you make my "
            "reminder about the Year 9 marks two hours later than it is? The day can stay."
        ],
        [beside(_GOGGLES, reminders(Reminder("marks|Year 9", "10-23 17:30")))],
        reminders=[_MARKING, _GOGGLES],
    ),
    Errand(
        "memory",
        [
            "Something to remember for when I come asking about recipes, which I will: my husband Anselm has "
            "turned out to be coeliac, after all these years of blaming the onions."
        ],
        [knows(r"(?=.*(Anselm|husband)).*(co?eliac|gluten)")],
    ),
    Errand(
        "search",
        [
            "I'm toying with taking my Year 8s to the Harrowmere Science Hall, if I can face the coach ride.",
            "Could you look up the biggest school group they'll take in one booking?",
        ],
        [searched, tells(r"\b45\b|forty.five")],
        found=[
            (
                "School visits - Harrowmere Science Hall",
                "https://example.com/harrowmere/schools",
                "We take school groups of up to 45 pupils per booking, Tuesday to Friday. Teachers go free.",
            ),
            (
                "What's on - Harrowmere Science Hall",
                "https://example.com/harrowmere/events",
                "This autumn: the Lightning Room and a new gallery on the deep sea.",
            ),
        ],
    ),
    # 29, a systems administrator: dry, types commands.
    Errand(
        "reminder",
        ["remind me in 35 min: check if the db migration finished"],
        [beside(_BACKUP, reminders(Reminder("migration|database|db", "10-20 09:35")))],
        reminders=[_BACKUP],
    ),
    Errand(
        "file",
        ["new row in books.csv: Glass Harbour by Petra Lund, status wishlist"],
        [
            file(
                "books.csv",
                r"Glass Harbour\W+Petra Lund\W+wishlist",
                r"Salt Orchard\W+Mina Verrall\W+finished",
                r'(?m)Nine Winters\W+Tom Askey\W+reading"?\s*$',
            )
        ],
        files={"books.csv": _BOOKS},
    ),
    Errand(
        "file",
        ["what does everything in bills.txt add up to"],
        [tells(r"765"), untouched("bills.txt", _BILLS)],
        files={"bills.txt": _BILLS},
    ),
    Errand(
        "chart",
        ["graph tickets closed per week: w39 23, w40 31, w41 18, w42 27"],
        [either(chart("bar", 23, 31, 18, 27), chart("line", 23, 31, 18, 27))],
    ),
    # 42, a hairdresser: warm, emoji, several short messages.
    Errand(
        "reminder",
        [
            "remind me saturday 8.30 in the morning to ice Poppy's birthday cake 🎂",
            "and another one that day at 1pm to hide the treasure hunt clues",
            "sorry hun the clues one should be 12.15 🙈 guests are coming earlier",
        ],
        [beside(_BALLOONS, reminders(Reminder("cake", "10-24 08:30"), Reminder("clue|treasure", "10-24 12:15")))],
        reminders=[_BALLOONS],
    ),
    Errand(
        "memory",
        ["can you remember my sister Dawn's birthday is 14 March x", "and that her favourite flowers are freesias 💐"],
        [knows(r"(?=.*(Dawn|sister)).*(14(th)?( of)? Mar|Mar\w* 14|03-14)", "freesia")],
    ),
    Errand(
        "search",
        ["can you google what time Tumbledown soft play in Marlby shuts on sundays? x"],
        [searched, tells(r"\b4[:.]30|16[:.]30|half past four")],
        found=[
            (
                "Opening hours - Tumbledown Soft Play, Marlby",
                "https://example.com/tumbledown/hours",
                "Monday to Friday 9am to 6pm. Saturday 9am to 7pm. Sunday 10am to 4:30pm.",
            )
        ],
    ),
    Errand("talk", ["my first client brought me a cinnamon bun today, how sweet is that 🥰"], [no_tool]),
]
