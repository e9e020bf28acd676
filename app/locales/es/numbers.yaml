one: un[oa]
all: tod[oa]s|amb[oa]s
first: primer[oa]?
second: segund[oa]
third: tercer[oa]?
seldom_a_figure: un|un[oa]s?|primer[oa]?|segund[oa]|tercer[oa]?|cuarto
article: un[oa]?
period: hora|d[ií]a|semana|mes|año
per: una?|al|cada|por
times: veces
range: a|y|o
working_days: d[ií]as (?:laborables|hábiles)
calendar_days: d[ií]as naturales
implied: {
  'anual\w*': 1 year, 'mensual\w*': 1 month, 'semanal\w*': 1 week, 'diari\w+': 1 day, ambos|ambas: '2', mitad: 50%,
  'gratis|gratuit[oa]': €0 $0 £0, 'mediod[ií]a': '12:00', medianoche: '0:00' }
units: {
  dollar: 'd[oó]lar(?:es)?', cent: 'c[eé]ntimos?|centavos?', percent: por ciento, second: 'segundos?', minute: 'minutos?',
  hour: 'horas?', day: 'd[ií]as?', week: 'semanas?', month: 'mes(?:es)?', year: 'años?', g: 'gramos?', kg: 'kilogramos?',
  ml: 'mililitros?', l: 'litros?', mm: 'mil[ií]metros?', cm: 'cent[ií]metros?', m: 'metros?', km: 'kil[oó]metros?',
  oz: 'onzas?', mile: 'millas?', inch: 'pulgadas?' }
