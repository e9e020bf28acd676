{ question_column: 'domand[ae](?: frequenti)?', answer_column: 'rispost[ae]', audience_column: visibilità|destinatari,
  status_column: stato, grouping_column: 'argomento|sezione|prodott[oi]|paese|regione',
  personal_column: 'cellulare|indirizzo|cognome|nascita|codice_?fiscale', review_column: recensione|commento|testo,
  product_column: prodotto, product_id_column: articolo, stars_column: stelle|valutazione|punteggio, stars: 'stell[ae]',
  customers: 'client[ei]', for_staff: dipendent|operatori|riservat, not_live: 'bozza|archiviat[oa]|nascost[oa]', of: di,
  closed: 'chius[oa]', until: al|alle }
