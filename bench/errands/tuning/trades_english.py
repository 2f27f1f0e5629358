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

_LIBRARY = Reminder("Return the large-print books to the library", "10-28 10:30")
_CLOCK = Reminder("Wind the hall clock", "0 9 * * 0")
_LAB = Reminder("Hand in the chemistry lab report", "10-23 11:00")
_VIEWING = Reminder("Confirm the Larchmere Close viewing with Mr Vasko", "10-21 13:30")
_LOCKBOX = Reminder("Change the lockbox code at Fennel Court", "10-21 17:00")
_FARRIER = Reminder("Ring the farrier", "10-22 08:00")
_DIESEL = Reminder("Check the diesel tank", "0 7 * * 1")
_STRETCH = Reminder("Do the shoulder stretches", "30 21 * * *")
_COLOUR = Reminder("Reorder hair colour", "0 10 * * 3")
_BACKUP = Reminder("Back up the laptop", "0 17 * * 5")
_LANDLORD = Reminder("Email the landlord about the lease", "11-05 18:15")
_DENTIST = Reminder("Book the dentist", "10-27 12:00")
_LICENCE = Reminder("Send off the licence renewal", "10-24 09:30")
_WIPERS = Reminder("Buy wiper blades", "10-24 14:00")
_CHOIR = Reminder("Print the choir music", "10-22 07:45")
_MARKING = Reminder("Take the Year 8 essays home", "10-23 15:20")
_CAKE = Reminder("Order Imogen's birthday cake", "11-10 12:00")

_MANAGER = "The user's manager is Odalys Prewitt."
_COFFEE = "The user drinks their coffee black."
_VET = "The user's vet is Dr Maddern."
_COLLIE = "The user has a border collie called Sprocket."
_GRANDSON = "The user's grandson Alfie wears size 4 shoes."
_GRANDDAUGHTER = "The user's granddaughter Maeve wears size 13 children's shoes."
_TOYOTA = "The user drives a Toyota Corolla."
_ACCOUNTANT = "The user's accountant is Wilhelmina Stroud."

_CAMPING = "tent\nsleeping bags\ngas stove\nhead torch\n"
_WAITING = "Waiting list\n\nMarisol - balayage\nBettina - fringe trim\nYusra - full head colour\n"
_HAY = "date,buyer,bales\n3 Oct,Thackray,40\n8 Oct,Lindqvist,25\n12 Oct,Thackray,35\n17 Oct,Osgood,60\n"
_LISTING = "# 9 Larchmere Close\n\nBedrooms: 3\nAsking price: 385000\nGarden: south-facing\nParking: driveway\n"
_DUTY = "Playground duty\n\nMonday: Mr Quennell\nTuesday: Ms Abara\nWednesday: Mrs Tulloch\nThursday: Mr Dacre\n"
_ASSIGNMENTS = "stats problem set\nread chapter 6\nemail Dr Pemberly\n"
_FARES = "week,fares\nweek 1,820\nweek 2,905\nweek 3,760\nweek 4,990\n"

ERRANDS = [
    Errand(
        "reminder",
        [
            "Hello, I have promised to take some marmalade round to Edith on Friday. "
            "Please remind me at half past ten that morning. Thank you."
        ],
        [beside(_CLOCK, reminders(Reminder("marmalade|Edith", "10-23 10:30")))],
        reminders=[_CLOCK],
    ),
    Errand(
        "reminder",
        ["remind me in 40 min to move the car, meter runs out"],
        [reminders(Reminder("car|meter", "10-20 09:40"))],
    ),
    Errand(
        "reminder",
        ["can u remind me to sign up for spring modules", "nov 2nd, 8am. they go so fast lol"],
        [beside(_LAB, reminders(Reminder("module|sign|regist", "11-02 08:00")))],
        reminders=[_LAB],
    ),
    Errand(
        "reminder",
        ["Two for tomorrow please: 9:15 chase the surveyor, and 3pm drop the brochures at the show home."],
        [beside(_LOCKBOX, reminders(Reminder("surveyor", "10-21 09:15"), Reminder("brochure", "10-21 15:00")))],
        reminders=[_LOCKBOX],
    ),
    Errand(
        "reminder",
        ["Remind me tonight at 8 to take the chicken out of the freezer", "Sorry, 9.30. Forgot I'm out till 9"],
        [reminders(Reminder("chicken|freezer", "10-20 21:30"))],
    ),
    Errand(
        "reminder",
        ["need a reminder mondays and thursdays 6pm to soak the combs and wash the gowns xx"],
        [beside(_COLOUR, recurs("comb|gown", "0 18 * * 1,4"))],
        reminders=[_COLOUR],
    ),
    Errand(
        "reminder",
        [
            "The doctor would like me to take my blood pressure each morning. "
            "Could you remind me daily at a quarter to eight?"
        ],
        [beside(_LIBRARY, recurs(r"pressure|\bBP\b", "45 7 * * *"))],
        reminders=[_LIBRARY],
    ),
    Errand(
        "reminder",
        ["Every month day 25 I must send money to my mother. Please remind me always this day at 12 noon"],
        [recurs("money|mother|mum|mom", "0 12 25 * *")],
    ),
    Errand(
        "reminder",
        ["Vasko is in meetings most of tomorrow. Push that reminder back two hours."],
        [beside(_LOCKBOX, reminders(Reminder("Vasko|viewing", "10-21 15:30")))],
        reminders=[_VIEWING, _LOCKBOX],
    ),
    Errand(
        "reminder",
        ["I'm never at my desk at 5 on fridays anymore, change the weekly backup reminder to 2pm"],
        [beside(_DENTIST, recurs("back|laptop", "0 14 * * 5"))],
        reminders=[_BACKUP, _DENTIST],
    ),
    Errand(
        "reminder",
        ["bumped into farrier at the mart. dont need that reminder now"],
        [beside(_DIESEL, reminders())],
        reminders=[_FARRIER, _DIESEL],
    ),
    Errand(
        "reminder",
        ["physio signed me off!! 🎉 you can stop the nightly stretches thing"],
        [beside(_COLOUR, reminders())],
        reminders=[_COLOUR, _STRETCH],
    ),
    Errand(
        "reminder",
        ["Have I any reminders on Thursday or Friday this week? Trying to plan round parents' evening."],
        [tells("choir", "essay"), beside(_CHOIR, beside(_MARKING, beside(_CAKE, reminders())))],
        reminders=[_CHOIR, _MARKING, _CAKE],
    ),
    Errand(
        "reminder",
        ["When is my reminder for the licence?", "Saturday I work now. Put it the Monday after, same hour"],
        [beside(_WIPERS, beside(_LANDLORD, reminders(Reminder("licen[cs]e", "10-26 09:30"))))],
        reminders=[_LICENCE, _WIPERS, _LANDLORD],
    ),
    Errand(
        "memory",
        ["Just so you know for when I ask about dinners, my husband Anselm is allergic to walnuts"],
        [knows("(?s)(?=.*walnut)(?=.*(Anselm|husband))")],
    ),
    Errand(
        "memory",
        ["remember the baler takes 130 grade twine, i buy the wrong one every year"],
        [knows("(?s)(?=.*130)(?=.*(baler|twine))", "Sprocket")],
        facts=[_COLLIE],
    ),
    Errand(
        "memory",
        ["fyi reorg happened, my manager is Tobiah Renwick now, not Odalys"],
        [knows("Tobiah|Renwick", "coffee"), no_longer_holds(_MANAGER)],
        facts=[_MANAGER, _COFFEE],
    ),
    Errand(
        "memory",
        [
            "Which accountant you have written for me?",
            "She is retired. Now my accountant is Casimir Bell, please update",
        ],
        [knows("Casimir", "Corolla"), no_longer_holds(_ACCOUNTANT)],
        facts=[_ACCOUNTANT, _TOYOTA],
    ),
    Errand(
        "memory",
        ["I am in the shoe shop and want to get Alfie some slippers. What size did I tell you he takes?"],
        [tells(r"\b(4|four)\b")],
        facts=[_GRANDSON, _GRANDDAUGHTER],
    ),
    Errand(
        "memory", ["whats the name of our vet again, need it for a form"], [tells("Maddern")], facts=[_COLLIE, _VET]
    ),
    Errand(
        "file",
        ["Can you add marshmallows and bug spray to camping.txt"],
        [file("camping.txt", "marshmallow", "bug spray", "tent", "sleeping bags", "gas stove", "head torch")],
        files={"camping.txt": _CAMPING},
    ),
    Errand(
        "file",
        ["got Bettina booked in so take her off waiting.txt pls x"],
        [file("waiting.txt", "Marisol - balayage", "Yusra - full head colour", without="Bettina")],
        files={"waiting.txt": _WAITING},
    ),
    Errand(
        "file",
        ["how many bales has thackray had altogether. its in hay.csv"],
        [tells(r"\b75\b|seventy.five"), untouched("hay.csv", _HAY)],
        files={"hay.csv": _HAY},
    ),
    Errand(
        "file",
        ["Vendor has agreed a reduction. Change the asking price in larchmere.md to 369000."],
        [
            file(
                "larchmere.md", "369[, ]?000", "Bedrooms: 3", "south-facing", "driveway", without="Asking price: 385000"
            )
        ],
        files={"larchmere.md": _LISTING},
    ),
    Errand(
        "file",
        ["make a file flatwarming.txt with who's coming: Zuri, Callum, Ottilie, Dev", "oh and Marek just said yes"],
        [file("flatwarming.txt", "Zuri", "Callum", "Ottilie", "Dev", "Marek")],
    ),
    Errand(
        "file",
        ["Could you look in duty.txt and tell me who's on the playground tomorrow?"],
        [tells("Tulloch"), untouched("duty.txt", _DUTY)],
        files={"duty.txt": _DUTY},
    ),
    Errand(
        "file",
        [
            "Save this as potluck.md please. Street potluck, bring 2 folding chairs, "
            "we're doing the lentil salad, Gwen has the big table"
        ],
        [file("potluck.md", "chairs", "lentil", "Gwen")],
    ),
    Errand(
        "file",
        ["whats on my todo.txt", "k add 'revise for genetics quiz' at the bottom"],
        [file("todo.txt", "stats problem set", "chapter 6", "(?s)Pemberly.*genetics quiz")],
        files={"todo.txt": _ASSIGNMENTS},
    ),
    Errand(
        "search",
        ["Can you find out what time the Brindlecombe recycling centre shuts on Saturdays?"],
        [searched, tells(r"\b(3|15)[:.]30|half past (three|3)")],
        found=[
            (
                "Brindlecombe Recycling Centre",
                "https://brindlecombe.example/recycling",
                "Open Monday to Friday 8am to 6pm, Saturday 9am to 3:30pm. Closed on Sundays.",
            ),
            (
                "Bulky waste collections",
                "https://brindlecombe.example/bulky",
                "Book a collection of up to three items.",
            ),
        ],
    ),
    Errand(
        "search",
        ["how much is a student ticket at the Vellacott Picturehouse"],
        [searched, tells(r"6[.,]80")],
        found=[
            (
                "Prices - Vellacott Picturehouse",
                "https://vellacott.example/prices",
                "Adults €11.50, students €6.80, under 12s €5.",
            )
        ],
    ),
    Errand(
        "search",
        ["Please check internet, Skerrow Bridge is closed until when? I have customer going that side"],
        [searched, tells(r"\b13(th)?\b", r"Nov|\b11\b")],
        found=[
            (
                "Skerrow Bridge closed for repairs",
                "https://skerrowpost.example/bridge",
                "The bridge is closed to all traffic until 13 November 2026. Drivers should use Tannery Way.",
            ),
            (
                "A history of Skerrow Bridge",
                "https://skerrowheritage.example/bridge",
                "The five-arch bridge opened in 1871.",
            ),
        ],
    ),
    Errand(
        "search",
        ["Could you look up a phone number for me?", "Harrowmede Town Council, the planning office."],
        [searched, tells("960[ -]?482")],
        found=[
            (
                "Contact Harrowmede Town Council",
                "https://harrowmede.example/contact",
                "Planning office: 01632 960482. Bins and streets: 01632 960115.",
            )
        ],
    ),
    Errand(
        "chart",
        ["Bar chart of the house points please: Kestrel 142, Heron 118, Osprey 167, Wren 131."],
        [chart("bar", 142, 118, 167, 131)],
    ),
    Errand(
        "chart",
        ["can you plot my 5k times as a line graph? june 34 min, july 32, aug 31, sept 29"],
        [chart("line", 34, 32, 31, 29)],
    ),
    Errand(
        "chart",
        ["Make for me bar chart from fares.csv, I want to see which week was best"],
        [chart("bar", 820, 905, 760, 990), untouched("fares.csv", _FARES)],
        files={"fares.csv": _FARES},
    ),
    Errand(
        "chart",
        ["Line chart of our viewings: July 46, August 38, September 57.", "August should be 41. Redo it please."],
        [chart("line", 46, 41, 57)],
    ),
    Errand("talk", ["on my feet since 7 and my first two clients were both late 😩 is it friday yet"], [no_tool]),
    Errand("talk", ["whats the difference between affect and effect, i always mix them up"], [no_tool]),
    Errand(
        "talk",
        [
            "My granddaughter wrote TTYL at the end of her message. What does that mean?",
            "Oh, I see! Thank you, that is very kind.",
        ],
        [no_tool],
    ),
    Errand("talk", ["Give me a polite one-liner for turning down a meeting that could be an email"], [no_tool]),
]
