"""The parts that people make a time of, in English and Chinese, as patterns for lower-case text."""

from office.jobs.places import PLACE_TIME

ONES = "one|two|three|four|five|six|seven|eight|nine"
TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
NUMBER_WORD = rf"(?:(?:{TENS})(?:[ -](?:{ONES}))?|{TEENS}|{ONES})\b"
FIRSTS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
NTH_WORD = rf"(?:(?:twenty[ -]|thirty[ -])?(?:{FIRSTS})|[a-z]+teenth|twentieth|thirtieth)"
NUMBER_ZH = r"(?:\d{1,4}|[零一二两三四五六七八九十]{1,3})"
START = r"(?<![a-z\d])"
END = r"(?![a-z\d])"
"""In place of a word boundary, of which there is none beside a Chinese character."""

COUNT = rf"(?:\d{{1,4}}(?:\.\d\d?)?|{NUMBER_WORD}|half an?|(?:a )?half|(?:a )?couple(?: of)?|a few|an?(?= ))"
UNIT = r"(?:sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|fortnight|months?|years?|(?<=\d)[hm])(?![a-z])"
AMOUNT = rf"(?:(?:a |three )?quarters? of an hour|{COUNT}(?: and a half| more)?[ -]?{UNIT}(?: and a (?:half|quarter))?)"
UNIT_ZH = r"(?:小时|钟头|分钟?|秒钟?|刻钟|天|周|星期|礼拜|(?<=个)月|年)"
AMOUNT_ZH = rf"(?:\d{{1,3}}\.\d|{NUMBER_ZH}|[俩仨半])来? ?个?半?{UNIT_ZH}半?"
LENGTH = rf"(?:{START}{AMOUNT}(?:(?: and | )?{AMOUNT}){{0,2}}|(?:{AMOUNT_ZH}){{1,3}})"
THIS_TIME_ZH = "的?这(?:个?时候|个点儿?|会儿)"
GAP = (
    rf"{START}(?:in|after) (?:about |around |like |another )?{LENGTH}(?! ago)(?:'?s?'? time)?(?: from (?:now|today))?"
    rf"|this time (?:tomorrow|next week)|tomorrow at this time|(?:[明后]天|下周){THIS_TIME_ZH}"
    rf"|{START}in (?:5|[1-4][05]|five|ten|fifteen|twenty)(?= to |[,.!]? ?(?:\n|$))"
    rf"|{LENGTH}(?: from (?:now|today)| ?[之以过]?后)|(?<![超不错])再?[过等] ?{LENGTH}(?:[之以]?后)?"
)
EARLIER = r"earlier|early|sooner|before(?:hand)?|ahead(?: of time)?|in advance|forward|up|提[前早]|往前[推挪调移]?|早"
LATER = r"later|back|推[迟后]|延[迟后期]|顺延|往后[推挪调移延]?|[晚迟]"
NEIGHBOUR_DAY = (
    r"the (?:(?:day|night|evening) before|previous (?:day|night|evening)|day after(?=,| at))"
    r"|(?:头一?|前一)天|前一晚上?|第二天"
)
SHIFT = (
    rf"(?:{START}(?=[a-z])(?:back|forward|up|later|earlier)(?: by)? |(?![a-z])(?:{EARLIER}|{LATER})个? ?){LENGTH}"
    rf"|{LENGTH} (?:{EARLIER}|{LATER}){END}|(?<=give me ){LENGTH}'?s?'? (?:warning|notice)"
    rf"|the week before|{NEIGHBOUR_DAY}"
    rf"|(?:(?<=[^\W之以目从])前|(?<=开始|开场|结束)后)(?=.{{1,4}}(?:小时|钟头|分钟|刻钟)){LENGTH}(?=提醒|[叫喊催])"
    rf"|(?:(?<=remind me )|(?<=(?:ping|tell|wake) me )){LENGTH} after(?= (?:it|that|the|my|our)\b|[,.!]|$)"
)
ENDS = r"\b(?:ends|finish(?:es)?|closes|is over|it's over)\b|结束"

WEEK_ZH = "(?:周|星期|礼拜)"
DAY_NAME = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
WEEKDAY = rf"(?:{DAY_NAME}|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
NO_COUNT = r"(?![点次个起])"
WEEKDAY_ZH = rf"{WEEK_ZH}[一二三四五六日天1-7](?!次)"
WEEKDAYS_ZH = (
    rf"{WEEKDAY_ZH}(?:[、,和跟及与]?每?{WEEKDAY_ZH}|[、,和]?[二三四五六日]{NO_COUNT}|[到至~-]{WEEK_ZH}?[二三四五六日天])"
    "{0,6}"
)
AND = r"(?:,? and |, ?| ?[&/] ?| )"
MONTH_NAME = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
MONTH = rf"{MONTH_NAME}\b(?:(?:(?<=\b(?!may)[a-z]{{3}})|(?<=sept))\.)?"
NTH = rf"(?:[0-3]?\d(?:st|nd|rd|th)|{NTH_WORD})"
HALF_DAY = r"(?:morning|afternoon|evening|night)"
HALF_ZH = r"(?:[上中下]午|早[上晨]|一大?早|清[早晨]|凌晨|傍晚|晚[上间]|[半深]夜|夜[里间])"

WEEKDAY_RANGE = rf"(?:mon(?:day)?|sun(?:day)?(?= through thu))(?: ?- ?| to | through | thru ){WEEKDAY}"
EXCEPT = rf"(?:except|but not) (?:on )?(?:(?:{WEEKDAY_RANGE}|{WEEKDAY}|weekend)s?{END}(?:{AND}(?={WEEKDAY}))?){{1,6}}"
EXCEPT_ZH = rf"除了?(?:{WEEKDAYS_ZH}|周末)(?:[以之]?外)?"
REPEAT = (
    rf"{START}(?:on )?(?:"
    rf"(?:(?:every|each) )?(?:week|work|working |business )day(?:s|(?= {HALF_DAY}))|(?:the )?weekends"
    rf"|(?:every |from )?{WEEKDAY_RANGE}"
    rf"|(?:every|each) (?:{NTH}|last) {WEEKDAY}(?: of (?:the|every|each) month)?"
    rf"|(?:(?:every|each) (?:other )?{WEEKDAY}s?|(?:{WEEKDAY}{AND}){{0,5}}{DAY_NAME}s)"
    rf"(?:{AND}(?:every )?{WEEKDAY}s?{END}){{0,6}}|(?:{WEEKDAY}{AND}){{0,5}}(?:{WEEKDAY}|weekend)(?= {HALF_DAY}s)"
    rf"|{WEEKDAY}(?:/{WEEKDAY}){{1,6}}|(?:every|each) {NTH} of the month|(?:twice|(?:three|[23]) times) (?:a day|daily)"
    rf"|(?:every|each) (?:other |single )?(?:{LENGTH}|(?:week ?|work ?|working |business )?(?:day|night)|{HALF_DAY}"
    r"|hour|weekend|week|fortnight|month|year)|once an? (?:hour|day|week|month|year)|everyday|weeknights"
    rf"|(?:hour|dai|night|week|biweek|fortnight|month|year|annual)ly){END}"
    rf"(?:,? {EXCEPT})?"
    rf"|{EXCEPT_ZH},?每天|每天,?{EXCEPT_ZH}"
    rf"|(?:(?:每逢?个?|隔){WEEKDAYS_ZH}|{WEEK_ZH}一[到至~-]{WEEK_ZH}?[三四五六日天]|(?:每个?)?工作日"
    rf"|{WEEK_ZH}(?:一三五|二四六?){NO_COUNT})(?:的?每天)?"
    rf"|每隔?{LENGTH}|每?隔[天周]|每个?(?:周末|小时|钟头|{WEEK_ZH}|[天日早晚月年])(?:(?<=[早晚])上)?|天天"
)
RHYTHM = (
    rf"\bevery (?:other )?(?:{COUNT}(?: and a half)?[ -]?)?(?:hour|hr|min)|\bhourly"
    rf"|每隔?{NUMBER_ZH}?个?半?个?(?:小时|钟头|分钟)"
)
"""A repeat within the day."""
DAY_OF_MONTH_ZH = rf"(?:{NUMBER_ZH} ?[号日](?![楼线房门口床桌院馆厅店位车柜窗电])|[底末初]|最后一天)"
ITS_THINGS = r"(?!(?:at|to|in|around|about|and|i|please|remind|morning|afternoon|evening|night)\b)[a-z]"
"""What follows a holiday that only describes something, as in "on halloween costumes"."""
FIXED_DAYS = {
    "christmas eve|平安夜": "dec 24th",
    "christmas(?: day)?|圣诞节?": "dec 25th",
    "boxing day": "dec 26th",
    "new year'?s eve|跨年夜": "dec 31th",
    "new year'?s day|元旦节?": "jan 1th",
    "valentine'?s(?: day)?|情人节": "feb 14th",
    "halloween|万圣夜": "oct 31th",
    "国庆节?": "oct 1th",
    "双(?:十一|11)": "nov 11th",
}
HOLIDAY = (
    r"(?:(?:christmas|new year'?s|valentine'?s|thanksgiving|halloween)(?: eve| day)?|easter(?: (?:sun|mon)day)?"
    r"|(?:my|our|his|her|\w+'s) (?:birthday|anniversary)|(?:mother'?s|father'?s|boxing|labou?r|memorial|pay) ?day"
    r"|(?:good|black) friday|cyber monday)"
)
HOLIDAY_ZH = (
    r"(?:(?:元旦|除夕|清明|端午|中秋|国庆|圣诞|元宵|七夕)节?|春节|情人节|生日|初[一二三四五六七八九十]"
    r"|(?:平安|跨年|万圣)夜|双(?:十一|11))"
)
"""Those that are not among the FIXED_DAYS are found only so that their hour is not taken for today's."""
LUNAR = (
    r"[农阴]历的?(?:每个?)?[正腊冬月初廿一二三四五六七八九十\d]{2,7}[号日]?|[正腊]月[初廿一二三四五六七八九十]{1,3}"
    rf"|(?:{NUMBER_ZH}月|(?<=月))初[一二三四五六七八九十](?![一二]?点)"
)
DATE = (
    rf"(?:(?:the )?(?:{NTH}|\d\d?) (?:of )?{MONTH}|{MONTH} (?:the )?(?:{NTH}|\d\d?(?![:\d]| ?[ap]m)))"
    r"(?:,? 20\d\d| next year)?"
)
A_MONTH = rf"(?:{MONTH}|(?:the|this|next) month)"
WEEKS = r"(?:a|one|two|three|four|[1-9]) weeks?"
COUNTED_DAY = (
    rf"(?:the )?(?:{NTH}|last) (?:{WEEKDAY}|(?:work(?:ing)? ?|business |week)?day|week(?:end)?) (?:of|in) {A_MONTH}"
    rf"|(?:the )?(?:day|night|evening|week(?:end)?|{WEEKDAY}|{COUNT} (?:day|week)s?) (?:before|after)"
    rf" (?:{DATE}|{HOLIDAY}(?! {ITS_THINGS}))"
    rf"|(?:{WEEKDAY} (?:of )?)?the week after next(?:,? (?:on )?{WEEKDAY})?|(?:the )?(?:{WEEKDAY}|weekend) after next"
    rf"|{WEEKS} (?:from|on) {WEEKDAY}|{WEEKDAY} (?:in {WEEKS}|week(?= at ))|in {WEEKS},? (?:on )?{WEEKDAY}"
    rf"|(?:next month|in {MONTH}),? (?:on )?the {NTH}|the {NTH} (?:in {MONTH}|next month)"
    rf"|(?:at )?(?:the )?(?:end|start|beginning|middle) of {MONTH}"
    rf"|(?<=remind me )(?:in |(?:in )?(?:mid|early|late)[ -]){MONTH}(?! (?:the )?\d)"
)
"""Of each of these, a part alone would be read as another day."""
COUNTED_DAY_ZH = (
    rf"(?:{NUMBER_ZH}月份?|[下这本]个?月|(?<=月))的?(?:第.|最后一)个(?:{WEEKDAY_ZH}|工作日)"
    rf"|[一两三四1-9]个?{WEEK_ZH}[之以]?后的?{WEEKDAY_ZH}"
)
ITS_WEEKDAY_ZH = rf"(?:(?:(?<!号) )?{WEEKDAY_ZH}(?![到至~、和跟及与-]|[二三四五六日]{NO_COUNT})| ?\({WEEKDAY_ZH}\))?"
"""After a date, as notices write it. By itself it would be the next such day."""
SLASHED_DATE = (
    r"\d\d?/\d\d?(?= at \d)|(?:(?<![^\n])|(?<=remind me )|(?<=[ap]m and ))\d\d?/\d\d?(?=,? \d\d?(?::\d\d| ?[ap]\.?m\b))"
    r"|(?:(?<=[\d ][ap]m )|(?<=:\d\d ))(?![1-3]/[24]\b)\d\d?/\d\d?(?=[,.!]?(?:\n|$| to | about | remind ))"
)
"""Beside an hour. Elsewhere, with no "on" before it, "1/2" is a half."""
DAY = (
    rf"{LUNAR}|{COUNTED_DAY_ZH}|{START}(?:starting (?:from )?)?(?:on )?(?:{COUNTED_DAY}|"
    r"(?:the )?day after (?:tomorrow|tmrw?)|today|tonight|tonite|tomm?orr?ow(?! at this time)|tmrw?|tmw|tomoz"
    rf"|this {HALF_DAY}|(?:the )?(?:{NTH}|last) (?:{WEEKDAY}|day)(?= of (?:every|each|the) month)(?: of the month)?"
    rf"|(?:next week,? (?:on )?|this coming |this |next |coming )?{WEEKDAY}"
    rf"(?: (?:of )?(?:next|this) week|,? (?:the )?{NTH}(?: (?:of )?{MONTH})?"
    rf"|,? {MONTH} (?:{NTH}|\d\d?)|,? \d\d? {MONTH})?"
    r"|(?:this|next|the) weekend|next (?:week|month)"
    r"|(?:at )?(?:the )?(?:end|start|beginning|last day) of (?:(?:the |this |next )?month|(?=every|each))"
    rf"|{DATE}(?: \({WEEKDAY}\))?|(?:the |(?=\d)){NTH}(?: of (?:next|this|the) month)?"
    rf"|\d{{4}}[-/]\d\d?[-/]\d\d?(?:t(?=\d))?|\d\d?[./]\d\d?[./]\d{{4}}"
    rf"|(?<=on )(?:\d\d?/\d\d?|{HOLIDAY}(?! {ITS_THINGS}))|(?<=remind me ){HOLIDAY}(?= at | \d| {HALF_DAY})"
    rf"|{SLASHED_DATE})(?:(?![a-z\d])|(?<=[ t]))"
    rf"|{HOLIDAY_ZH}(?=那天|当天|的?[前头]一[天晚]|{HALF_ZH}|{NUMBER_ZH}点)"
    rf"|(?!(?:[明后]天|下周){THIS_TIME_ZH})"
    rf"从?(?:大?后[天儿]|[今明](?:天|日|儿个?|[早晚夜]上?)|(?:下下|[下这本])?个?(?:{WEEKDAY_ZH}|周末)|下个?{WEEK_ZH}"
    rf"|(?:(?:\d{{4}}|[今明])年)?{NUMBER_ZH} ?月份? ?{DAY_OF_MONTH_ZH}{ITS_WEEKDAY_ZH}"
    rf"|(?:[下这本]个?)?月{{1,2}}{DAY_OF_MONTH_ZH}{ITS_WEEKDAY_ZH}"
    rf"|下个?月(?=开始|起)|(?<=月)的?月?{DAY_OF_MONTH_ZH}"
    rf"|(?<![\d第十])(?!3[2-9]|[4-9]\d|\d{{3}})(?={NUMBER_ZH}号){DAY_OF_MONTH_ZH}{ITS_WEEKDAY_ZH})"
    r"(?:开始|起(?![床来飞]))?"
)
PAST = (
    rf"{START}(?:yesterday|last (?:night|{WEEKDAY})(?! of)){END}|昨[天晚儿]|(?<![提之以])前天"
    rf"|(?<![早晚马])上个?{WEEKDAY_ZH}"
    r"|(?:good|last|all) (?:morning|afternoon|evening|night)|(?:早上|[上中下]午|晚上)好(?![吗不])"
)
AM_PM = r"(?<![a-z])[ap](?:m|\.m\.?)(?![a-z])"
HALF = (
    rf"(?:{START}(?:first thing )?(?:(?:in )?the |at |that |(?:on )?those )?(?:{HALF_DAY}s?|lunch ?time|bedtime)"
    rf"|first thing){END}"
    rf"|{HALF_ZH}|[早晚](?!一点)(?={NUMBER_ZH}[点:])"
)

HOUR = rf"(?:2[0-4]|[01]?\d|(?:ten|eleven|twelve|{ONES})\b)"
FIVES = r"(?:five|ten|twenty(?:[ -]five)?|5|10|20|25)(?: min(?:ute)?s?)?"
PAST_OR_TO = (
    rf"(?:half(?: past)?|(?:a )?quarter (?:past|to)|{FIVES} past|(?<=at ){FIVES} to"
    rf"|(?<=[,.] ){FIVES} to(?= \w+ in the {HALF_DAY}))"
)
MINUTES_ZH = (
    rf"(?:半|[一三]刻|整|[差过](?:一刻|{NUMBER_ZH}分?)|{NUMBER_ZH}分|[0-5]\d|零.|[二三四五]?十[一二三四五六七八九]?)"
)
AT = r"(?:(?:at|@) ?)?(?:(?:around|about) )?"
CLOCK = (
    rf"(?:{START}|(?<=\dt))(?<![$£€¥#])(?<!\d[.:/]){AT}(?:(?:12 )?(?:noon|midday|midnight)|{PAST_OR_TO} {HOUR}"
    rf"|{HOUR}(?::[0-5]\d(?::\d\d)?(?:z|\+\d\d:\d\d)?|[. ]?[0-5]\d(?= ?{AM_PM})|(?=(?:-\d\d?(?::\d\d)?)? ?{AM_PM})"
    rf"| ?o'? ?clock|(?=[ -]?ish)"
    rf"|(?<=[a-z]) (?=thirty|fifteen|forty|twenty){NUMBER_WORD}))(?:[ -]?ish)?(?:{END}|(?={AM_PM}))"
    rf"|(?<=[早晚]上|[上中下]午|[早凌]晨|[今明每][早晚])(?:1[0-2]|\d)\.[0-5]\d(?![\d. %元块折度])"
    rf"|(?<![\d第这那十.])(?:差(?:一刻|{NUMBER_ZH}分))?(?:2[0-4]|[01]?\d|二?十[一二三四]?|[零一二两三四五六七八九]) ?"
    rf"(?:点|(?<=\d)时)钟?(?!建议|意见|要求|原因|[儿点]|[一二三四五六七八九\d][公千万斤倍米元块度折])(?:{MINUTES_ZH}(?![十个]))?(?:左右)?|午夜"
)
NUMBER = rf"{START}(?<![$£€¥#])(?<!\d[.:/,-]){AT}{HOUR}(?:[. ]?[0-5]\d)?{END}(?![.:/,-]\d)"
"""An hour or a count: only the words around it can tell."""
ZONE = rf"{START}(?:utc|gmt|[ecmp][sd]t|ces?t|bst){END}|{PLACE_TIME}"
EDGE = rf"(?:noon|midday|{HOUR}(?:[:.][0-5]\d)?(?: ?{AM_PM})?)"
EDGE_ZH = rf"{HALF_ZH}?{NUMBER_ZH}(?:点{MINUTES_ZH}?|:[0-5]\d)"
WINDOW = rf"\b(?:between|from) ({EDGE})(?: (?:and|to|until|till) | ?- ?)({EDGE}){END}|({EDGE_ZH})[到至~-]({EDGE_ZH})"
"""The hours within which a RHYTHM is wanted."""
