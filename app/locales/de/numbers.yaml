one: eine[ns]?
all: alle|beide
first: erste[nrs]?
second: zweite[nrs]?
third: dritte[nrs]?
# "Achten" is also "to take care".
seldom_a_figure: ein|erste[mnrs]?|zweite[mnrs]?|dritte[mnrs]?|achten?
article: ein
# "Tag" only with its capital, because of the English word.
period: stunde|(?-i:Tag)(?:es)?|woche|monats?|jahr(?:es)?
per: ein(?:e[mnrs]?)?|jede[mnrs]?|pro(?= (?:stunde|tag|woche|monat|jahr))
times: zweimal|dreimal
range: bis|und|oder
working_days: (?:werk|arbeits)tag
calendar_days: kalendertag
implied: {
  'jährlich\w*': 1 year, 'monatlich\w*': 1 month, 'wöchentlich\w*': 1 week, 'täglich\w*': 1 day, 'beide[nr]?|zweimal': '2',
  hälfte: 50%, '(?:versand)?kosten(?:los|frei)\w*': €0 $0 £0, mittags: '12:00', mitternacht: '0:00' }
units: {
  percent: prozent, second: 'sekunden?', minute: minuten, hour: 'stunden?|std',
  day: 'tage[ns]?|(?-i:Tag)|(?:werk|arbeits|kalender)tag(?:e[ns]?)?', week: 'wochen?', month: 'monat(?:en?|s)?',
  year: 'jahr(?:e[ns]?)?', g: gramm, kg: kilogramm, cm: 'zentimetern?', inch: zoll }
