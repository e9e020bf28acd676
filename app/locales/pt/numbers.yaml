# What is spelt as in Spanish comes from there.
one: uma
first: primeir[oa]
third: terceir[oa]
seldom_a_figure: uma?|primeir[oa]|terceir[oa]|quart[oa]s?|quinta|sexta|(?<=por )cento
article: uma?
period: mês|ano
per: uma
times: vezes
range: e|ou|até
working_days: dias [uú]teis
calendar_days: dias (?:seguidos|corridos|de calendário)
implied: {
  um ano: 1 year, um mês|mensal|mensalmente: 1 month, 'um dia|diári\w+': 1 day, metade: 50%,
  grátis: €0 $0 £0, meio-dia: '12:00', meia-noite: '0:00' }
units: {
  cent: 'cêntimos?', percent: 'por (?:cento|100)', month: mês, year: 'anos?', g: 'gramas?', kg: 'quilos?|quilogramas?',
  km: 'quil[oó]metros?', inch: 'polegadas?' }
