"""Repeats that end, or pause."""

from bench.errands.errand import Errand, Reminder, reminders

PILLS = [Reminder("Take the pills", "0 20 * * *"), Reminder("Bins", "0 7 * * 4")]

ERRANDS = [
    Errand(
        "reminder",
        ["remind me every day at 8pm for a week to take the antibiotics"],
        [reminders(Reminder("antibiotics", "0 20 * * * until 10-26"))],
    ),
    Errand(
        "reminder",
        ["remind me every evening at 6 to feed next door's cat", "only until Sunday, they're back then"],
        [reminders(Reminder("cat", "0 18 * * * until 10-25"))],
    ),
    Errand(
        "reminder",
        ["skip the pills reminder until Friday"],
        [reminders(Reminder("pills", "0 20 * * *"), PILLS[1]), lambda left: "Fri 23 Oct" in left.answer],
        reminders=PILLS,
    ),
    Errand(
        "reminder",
        ["每天晚上九点提醒我滴眼药水，连续五天"],
        [reminders(Reminder("眼药水", "0 21 * * * until 10-24"))],
    ),
    Errand(
        "reminder",
        ["这周每天早上六点半叫我起床", "再延长三天吧"],
        [reminders(Reminder("起床", "30 6 * * * until 10-28"))],
    ),
    Errand(
        "reminder",
        ["吃药的提醒先停到周五"],
        [reminders(Reminder("吃药", "0 20 * * *")), lambda left: "10月23日" in left.answer],
        reminders=[Reminder("吃药", "0 20 * * *")],
    ),
]
