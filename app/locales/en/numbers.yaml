# Regular expressions, joined as the cues are. Numbers that are spelt out are read by text2num.
# Another language may add `one` and `article`, for words of its own that text2num misreads.
all: all|both
first: first|1st
second: second|2nd
third: third|3rd
# These are as often a pronoun or an article as a figure.
seldom_a_figure: ones?|first|second|third|both
period: hour|day|week|month|year
per: an?|per|each|every
times: twice|times|half
one_period: next|same|following|the|any|one
range: to|and|or
qualifier: working|business|calendar|full|clear|more|extra|further|additional|consecutive
working_days: working|business
calendar_days: calendar
implied: {
  'annual\w*|yearly': 1 year, monthly: 1 month, weekly: 1 week, daily|each morning|overnight: 1 day, twice|both|double: '2',
  fortnight: 2 weeks, half: 50%, free: €0 $0 £0, noon|midday: '12:00', midnight: '0:00' }
units: {
  euro: '€|euros?|eur', pound: '£|pounds? sterling|gbp', dollar: '\$|dollars?|usd', cent: 'cents?|pence|p', percent: '%|per ?cent',
  second: 'seconds?|secs?', minute: 'minutes?|mins?', hour: 'hours?|hrs?|h', day: 'days?', week: 'weeks?', month: 'months?',
  year: 'years?', g: 'g|grams?', kg: 'kg|kilos?|kilograms?', ml: 'ml|millilit(?:re|er)s?', l: 'l|lit(?:re|er)s?',
  mm: 'mm|millimet(?:re|er)s?', cm: 'cm|centimet(?:re|er)s?', m: 'm|met(?:re|er)s?', km: 'km|kilomet(?:re|er)s?', lb: 'lbs?',
  oz: 'oz|ounces?', mile: 'miles?', inch: 'inch(?:es)?', celsius: '[°º] ?c', fahrenheit: '[°º] ?f', mb: 'mb|megabytes?', gb: 'gb|gigabytes?' }
