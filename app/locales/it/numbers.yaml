all: tutt[ie]|entramb[ie]
first: (?:il|la) prim[oa]|^prim[oa]$
second: second[oa]
third: terz[oa]
# "Prima" is also "before", "secondo" "according to", and "sei" "you are".
seldom_a_figure: prim[oaie]|second[oa]|terz[oa]|sei|(?<=per )cento
period: ora|giorno|settimana|mese|anno
per: ogni
times: volte
range: e
working_days: giorn[oi] (?:lavorativ[oi]|ferial[ei])
calendar_days: giorn[oi] (?:di calendario|solar[ei])
implied: {
  "annu[oa]|(?:all|l)['’]anno": 1 year, 'mensil\w+': 1 month, 'settimanal\w+': 1 week, 'giornalier\w+': 1 day,
  "un['’]ora": 1 hour, 'entramb[ie]': '2', metà: 50%, 'gratuiti|gratuitamente': €0 $0 £0, mezzogiorno: '12:00', mezzanotte: '0:00' }
units: {
  dollar: 'dollar[oi]', cent: 'centesim[oi]', percent: 'per (?:cento|100)', second: secondi, minute: minuti, hour: 'or[ae]',
  day: 'giorn[oi]', week: 'settiman[ae]', month: 'mes[ei]', year: 'ann[oi]', g: 'gramm[oi]', kg: 'chilogramm[oi]',
  ml: 'millilitr[oi]', l: litri, mm: 'millimetr[oi]', cm: centimetri, m: metri, km: 'chilometr[oi]', inch: 'pollic[ei]' }
