{ question_column: 'fragen?', answer_column: 'antwort(?:en)?', audience_column: zielgruppe|sichtbarkeit,
  grouping_column: 'kategorie|thema|rubrik|produkte?', personal_column: 'telefon|adresse|anschrift|stra(?:ss|ß)e|plz|geburt|vorname|nachname',
  review_column: rezension|kommentar|bewertungstext, product_column: produkt|produktname, product_id_column: artikel|artikelnummer,
  stars_column: sterne|bewertung, positive: positiv, negative: negativ, stars: 'sterne?', customers: 'kunden?',
  for_staff: mitarbeit|vertraulich, not_live: entwurf|archiviert|unveröffentlicht|intern, page: seite, of: von,
  saved_page_files: Dateien, closed: geschlossen, until: bis }
