"""Reminders for several days at once. They are model-written."""

from bench.errands.errand import Errand, Reminder, recurs, reminders


def _on(said: str, about: str, *times: str) -> Errand:
    return Errand("reminder", [said], [reminders(*(Reminder(about, time) for time in times))])


ERRANDS = [
    _on("remind me on Nov 3, 10 and 17 at 9am to water the ferns", "fern", "11-03 09:00", "11-10 09:00", "11-17 09:00"),
    _on("remind me Nov 3-5 at 6pm to feed Pia's cat", "cat", "11-03 18:00", "11-04 18:00", "11-05 18:00"),
    _on("remind me on Thursday and Friday to take the bins out at 7pm", "bin", "10-22 19:00", "10-23 19:00"),
    _on("下周三和周五上午9点提醒我交作业", "作业", "10-28 09:00", "10-30 09:00"),
    _on("周六周日早上 7 点提醒我去晨跑", "跑", "10-24 07:00", "10-25 07:00"),
    Errand("reminder", ["remind me at 8am and 8pm to take my pills daily pls"], [recurs("pill", "0 8,20 * * *")]),
    Errand("reminder", ["remind me on Friday at 9am to send the rota, repeat weekly"], [recurs("rota", "0 9 * * 5")]),
    Errand("reminder", ["每月5、15、25号晚上8点提醒我对账"], [recurs("对账", "0 20 5,15,25 * *")]),
]
