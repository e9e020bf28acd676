{ question_column: 'perguntas?(?: frequentes?)?', answer_column: 'respostas?', audience_column: visibilidade|destinatários,
  grouping_column: 'sec?ção|produtos?|região', personal_column: 'telefone|telem[oó]vel|morada|endere[cç]o|apelido|nascimento',
  review_column: comentário|opinião, product_column: produto, product_id_column: artigo,
  stars_column: estrelas|classificação|pontuação, stars: 'estrelas?', for_staff: 'funcion[aá]ri|colaborador|equipa\b',
  not_live: 'rascunho|arquivad[oa]', saved_page_files: ficheiros|arquivos, closed: fechado|encerrado, until: às|até,
  says_yes: Sim, says_no: Não, unit_column: moeda,
  staff_only: '(?:apenas|somente|só) (?:para )?(?:uso interno|funcion[aá]rios|colaboradores)|não (?:distribuir|divulgar)',
  classification: classificação, field_label: 'morada|endereço|telefone|horário|garantia', related_links: 'veja também|ver também',
  older: 'antig[oa]|cópia', newer: 'nov[oa]' }
