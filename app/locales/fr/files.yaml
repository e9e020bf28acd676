{ answer_column: 'r[eé]ponses?', audience_column: visibilité|destinataires, status_column: statut|état,
  grouping_column: 'catégories?|rubrique|thème|produits?|région', personal_column: 'adresse|pr[eé]nom|nom_de_famille|naissance',
  review_column: avis|commentaire|texte, product_column: produit, stars_column: étoiles|évaluation,
  positive: positif, negative: 'n[eé]gatif|négative', neutral: neutre, stars: '[eé]toiles?', customers: 'clients?',
  for_staff: personnel|employé|privé, not_live: 'brouillon|archivée?|masquée?|interne', of: sur,
  saved_page_files: fichiers, closed: 'fermée?', until: au|à }
