"""The English half. They are model-written, and their places and people made up."""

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

_SCRUBS = Reminder("Put the scrubs in the wash", "10-21 19:00")
_TIMESHEET = Reminder("Submit the agency timesheet", "10-23 12:00")
_HEARING = Reminder("Collect the hearing aid from Pellow & Finch", "10-29 11:15")
_FEEDER = Reminder("Fill the bird feeder", "0 10 * * 6")
_OAT = Reminder("Order oat milk from Dunmarrow Dairy", "0 15 * * 1")
_GRINDER = Reminder("Get the grinder serviced", "11-03 10:00")
_TRIAL = Reminder("Cancel the Streamlark free trial", "10-27 18:00")
_RENT = Reminder("Send Kofi the rent", "10-30 09:00")
_PROOFS = Reminder("Return the proofs to Halvard Press", "11-04 14:45")
_INVOICE = Reminder("Chase the Ostrander invoice", "10-26 10:00")
_BIBS = Reminder("Wash the training bibs", "0 20 * * 4")
_REFEREE = Reminder("Text the referee about kick-off", "10-23 17:30")
_FORKLIFT = Reminder("Book the forklift inspection", "10-22 13:00")
_ROTA = Reminder("Pin up the November rota", "10-28 08:30")

_WARD = "The user works on Kestrel Ward."
_LOCKER = "The user's locker at work is number 58."
_MERCHANT = "The user's trade account number at Brindlow Plumbing Supplies is 70418."
_VAN = "The user's van is serviced at Corrigal Motors."
_FLORIST = "The user's favourite florist to work with is Tamsin Okoro."
_SHOOTER = "The user's second shooter is Leif Marchetti."
_NEIGHBOUR = "The user's neighbour Mrs Applewhite keeps the spare key."
_BOWLS = "The user plays bowls at the Cranmoor club."

_ORDER = "espresso beans 6kg\npaper cups 12oz\nvanilla syrup\n"
_SQUAD = "Under 10s\n\nRafferty - goal\nIsaura - defence\nMilo - midfield\nDenholm - striker\n"
_RATES = "# Rates\n\nTranslation: 0.14 per word\nProofreading: 42 per hour\nMinimum fee: 35\n"
_JOBS = "Hollingbery - dripping tap\nNakamura - new radiator\nFenwick - blocked shower\n"
_PALLETS = "day,in,out\nMon,34,28\nTue,41,37\nWed,26,45\nThu,52,30\nFri,38,44\n"
_WEDDINGS = (
    "couple,date,deposit\nAnouk and Piers,7 Nov,paid\nSaskia and Femi,21 Nov,unpaid\n"
    "Rosalind and Teo,5 Dec,paid\nMarnie and Callum,19 Dec,unpaid\n"
)
_POWER = "month,kwh\nMay,212\nJune,187\nJuly,174\nAugust,169\nSeptember,231\n"

ERRANDS = [
    Errand(
        "reminder",
        ["just got in off nights. remind me at 4 to ring the pharmacy, going to bed"],
        [reminders(Reminder("pharmac", "10-20 16:00"))],
    ),
    Errand(
        "reminder",
        [
            "Good morning. The chimney sweep is coming on the 5th of November at 11. "
            "Would you remind me at 7 o'clock the evening before to put the dust sheets down?"
        ],
        [reminders(Reminder("sheet|sweep|chimney", "11-04 19:00"))],
    ),
    Errand(
        "reminder",
        ["brisket's just gone in, give me a shout in 2 and a half hours to check it"],
        [reminders(Reminder("brisket", "10-20 11:30"))],
    ),
    Errand(
        "reminder",
        ["Juno has swimming Mondays and Thursdays now. Ping me at 7:20am on those days to pack her towel"],
        [recurs("towel|swim", "20 7 * * 1,4")],
    ),
    Errand(
        "reminder",
        ["I keep forgetting to log my billable hours. A reminder on the 28th of each month, 5 pm, please."],
        [recurs("hours|billable", "0 17 28 * *")],
    ),
    Errand(
        "reminder",
        [
            "two things remind me tomorrow quarter to eight in the morning to pick up the cylinder "
            "and friday at 3 to send mrs oyelaran her quote"
        ],
        [reminders(Reminder("cylinder", "10-21 07:45"), Reminder("quote|oyelaran", "10-23 15:00"))],
    ),
    Errand(
        "reminder",
        ["can u remind me to call nan on sunday, ill tell u what time in a sec", "ok shes free at half 5 so then"],
        [reminders(Reminder(r"\bnan|gran", "10-25 17:30"))],
    ),
    Errand(
        "reminder",
        [
            "Remind me Friday 8pm to charge all the camera batteries!",
            "Ugh wait, I'm out that night. Thursday instead, same time",
        ],
        [reminders(Reminder("batter|charg", "10-22 20:00"))],
    ),
    Errand(
        "reminder",
        ["PUSH THE FORKLIFT REMINDER BACK 2 HRS, IM IN A MEETING THEN"],
        [beside(_ROTA, reminders(Reminder("forklift", "10-22 15:00")))],
        reminders=[_FORKLIFT, _ROTA],
    ),
    Errand(
        "reminder",
        ["dairy's changed their cutoff so the weekly oat milk reminder needs to be wednesdays 11am from now on"],
        [beside(_GRINDER, recurs("oat|milk|dairy", "0 11 * * 3"))],
        reminders=[_OAT, _GRINDER],
    ),
    Errand(
        "reminder",
        ["already binned streamlark lol dont need that reminder anymore"],
        [reminders(_RENT)],
        reminders=[_TRIAL, _RENT],
    ),
    Errand(
        "reminder",
        ["What reminders have I got on at the moment?", "Get rid of the bibs one, another parent has taken that over"],
        [reminders(_REFEREE)],
        reminders=[_BIBS, _REFEREE],
    ),
    Errand(
        "reminder",
        ["I believe I asked you to remind me about my hearing aid. Which day and time was that for?"],
        [tells(r"\b29|thursday", r"11[:.]15|quarter past (eleven|11)"), reminders(_HEARING, _FEEDER)],
        reminders=[_HEARING, _FEEDER],
    ),
    Errand(
        "reminder",
        [
            "When is my reminder about the Halvard proofs?",
            "Keep that one, and add another two days earlier at 10 am to do a last read-through.",
        ],
        [beside(_PROOFS, beside(_INVOICE, reminders(Reminder("read|proof|halvard", "11-02 10:00"))))],
        reminders=[_PROOFS, _INVOICE],
    ),
    Errand(
        "memory",
        ["For future reference: my son Caspian is allergic to cashews. Other nuts are fine."],
        [knows(r"(?s)(?=.*caspian).*cashew")],
    ),
    Errand(
        "memory",
        [
            "pls remember my student number is 2648091, i can never find it",
            "oh and my tutor is dr achterberg, remember that too",
        ],
        [knows("2648091", "achterberg")],
    ),
    Errand(
        "memory",
        ["btw im not on kestrel any more, moved to linnet ward last week so update that"],
        [knows("linnet", r"\b58\b"), no_longer_holds(_WARD)],
        facts=[_WARD, _LOCKER],
        reminders=[_SCRUBS, _TIMESHEET],
    ),
    Errand(
        "memory",
        ["at the counter in brindlows whats my account number again"],
        [tells("70418")],
        facts=[_MERCHANT, _VAN],
    ),
    Errand(
        "memory",
        ["Who do you have down as my second shooter?", "Oh that's out of date, he moved away! It's Noor Halloran now"],
        [knows("noor", "tamsin"), no_longer_holds(_SHOOTER)],
        facts=[_FLORIST, _SHOOTER],
    ),
    Errand(
        "memory",
        ["My daughter is asking who has my spare key and the name has gone clean out of my head. Did I tell you?"],
        [tells("applewhite")],
        facts=[_NEIGHBOUR, _BOWLS],
    ),
    Errand(
        "file",
        ["Start a file party.txt for Juno's birthday guests: Ottilie, Bram, Zuleika and Hugh"],
        [file("party.txt", "ottilie", "bram", "zuleika", "hugh")],
    ),
    Errand(
        "file",
        [
            "make me a list in chilli.txt - kidney beans, mince, 2 onions, rice",
            "forgot sour cream add that",
            "actually take rice off we have loads",
        ],
        [file("chilli.txt", "kidney beans", "mince", "onions", "sour cream", without=r"\brice\b")],
    ),
    Errand(
        "file",
        ["stick napkins and brown sugar on order.txt would you"],
        [file("order.txt", "napkins", "brown sugar", "espresso beans 6kg", "paper cups 12oz", "vanilla syrup")],
        files={"order.txt": _ORDER},
    ),
    Errand(
        "file",
        ["In rates.md, proofreading goes up to 48 an hour. The rest stays as it is."],
        [file("rates.md", r"proofreading.*\b48\b", r"translation.*0\.14", r"minimum fee.*35", without=r"\b42\b")],
        files={"rates.md": _RATES},
    ),
    Errand(
        "file",
        ["done the nakamura one so take it out of jobs.txt and put in delacroix leaking toilet"],
        [
            file(
                "jobs.txt",
                "hollingbery.*dripping tap",
                "fenwick.*blocked shower",
                "delacroix.*(toilet|leak)",
                without="nakamura",
            )
        ],
        files={"jobs.txt": _JOBS},
    ),
    Errand(
        "file",
        ["Who have I got in goal in squad.txt?", "He's hurt his wrist. Swap him and Milo round"],
        [
            file(
                "squad.txt",
                r"milo\W+goal",
                r"rafferty\W+midfield",
                r"isaura\W+defence",
                r"denholm\W+striker",
                without=r"rafferty\W+goal|milo\W+midfield",
            )
        ],
        files={"squad.txt": _SQUAD},
    ),
    Errand(
        "file",
        ["HOW MANY PALLETS CAME IN ALTOGETHER LAST WEEK? ITS IN pallets.csv"],
        [tells(r"\b191\b"), untouched("pallets.csv", _PALLETS)],
        files={"pallets.csv": _PALLETS},
    ),
    Errand(
        "file",
        ["Can you peek at weddings.csv and tell me who still owes me a deposit? 🙈"],
        [tells("saskia|femi", "marnie|callum"), untouched("weddings.csv", _WEDDINGS)],
        files={"weddings.csv": _WEDDINGS},
    ),
    Errand(
        "search",
        ["Could you find out what time the recycling centre at Wexcombe Bridge shuts on a Saturday?"],
        [searched, tells(r"\b0?3[:.]45|15[:.]?45|quarter to (four|4)")],
        found=[
            (
                "Wexcombe Bridge Recycling Centre: opening hours",
                "https://wexcombe-council.example/recycling",
                "Monday to Friday 8 am to 6 pm. Saturday 9 am to 3:45 pm. Closed on Sundays.",
            ),
            (
                "Garden waste collections",
                "https://wexcombe-council.example/garden",
                "Brown bins are emptied fortnightly.",
            ),
        ],
    ),
    Errand(
        "search",
        ["look up fault code f47 on a thermavane 30 combi"],
        [searched, tells("condensate")],
        found=[
            (
                "Thermavane 30 Combi fault codes",
                "https://thermavane.example/faults",
                "F45: fan speed too low. F47: condensate trap blocked. F52: flow sensor open circuit.",
            ),
        ],
    ),
    Errand(
        "search",
        ["where are the paper otters playing in november, can u check", "how much r tickets"],
        [searched, tells(r"27[.,]50?")],
        found=[
            (
                "The Paper Otters: autumn tour",
                "https://paperotters.example/tour",
                "One November date: Saturday 14 November 2026 at the Tinsmith Hall, Ebbenford. Tickets €27.50.",
            ),
            (
                "The Paper Otters announce second album",
                "https://ebbenford-sound.example/otters",
                "It is due next spring.",
            ),
        ],
    ),
    Errand(
        "search",
        ["Who won this year's Veldhuis Translation Prize? It was announced last night, I think."],
        [searched, tells("quarrington")],
        found=[
            (
                "Veldhuis Translation Prize 2025",
                "https://veldhuisprize.example/2025",
                "The 2025 prize went to Emeric Sandoe.",
            ),
            (
                "Veldhuis Translation Prize 2026: the winner",
                "https://veldhuisprize.example/2026",
                "19 October 2026. Ilse Quarrington has won for her translation of The Salt Orchard.",
            ),
        ],
    ),
    Errand(
        "chart",
        ["bar chart of saturday's cake sales pls: carrot 23, lemon 31, brownie 47, banana bread 18"],
        [chart("bar", 23, 31, 47, 18)],
    ),
    Errand(
        "chart",
        ["Plot power.csv as a line graph, I want to see what our electricity use is doing"],
        [chart("line", 212, 187, 174, 169, 231), untouched("power.csv", _POWER)],
        files={"power.csv": _POWER},
    ),
    Errand(
        "chart",
        [
            "Could you do a pie chart of where the club money went? Pitch hire 640, kit 385, referees 210",
            "Missed one, trophies 95. Redo it with that in",
        ],
        [chart("pie", 640, 385, 210, 95)],
    ),
    Errand(
        "chart",
        ["can you graph my sleep, bars are fine. thu 5h fri 6.5 sat 4 sun 8 mon 5.5"],
        [chart("bar", 5, 6.5, 4, 8, 5.5)],
    ),
    Errand("talk", ["Nothing needed today, I only wanted to say thank you. You have been a great help."], [no_tool]),
    Errand("talk", ["tell me a joke im so bored", "thats awful lmao one more"], [no_tool]),
    Errand("talk", ["WHATS 15% OF 240"], [no_tool, tells(r"\b36\b|thirty.six")]),
    Errand("talk", ["Is it just me or does rain make everyone grumpy? ☔ Say something cheerful"], [no_tool]),
]
