{ question_column: '(?:la )?preguntas?(?: frecuentes?)?', answer_column: 'r|(?:la )?respuestas?',
  audience_column: audiencia|visibilidad, status_column: estado, grouping_column: 'secci[oó]n|tema|product[os]*|pa[ií]s|regi[oó]n',
  personal_column: 'tel[eé]fono|direcci|apellido', review_column: reseña|opinión|opinion|comentario|texto,
  product_column: producto, product_id_column: artículo, label_column: etiqueta|sentimiento, stars_column: estrellas|valoración|puntuación,
  positive: 'positiv[oa]', negative: 'negativ[oa]', neutral: 'neutr[oa]', stars: 'estrellas?', customers: clientes,
  for_staff: emplead|privad|personal, not_live: 'borrador|archivad[oa]', page: 'p[aá]gina', page_abbreviated: 'p[aá]g\.?', of: de,
  saved_page_files: archivos, closed: cerrado, until: a }
