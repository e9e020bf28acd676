greeting: Olá! Sou o assistente automático do nosso apoio ao cliente. Em que posso ajudar?
thanks: Se precisar de mais alguma coisa, basta perguntar.
goodbye: Até breve, e agradecemos o seu contacto.
identity: >-
  Sou um assistente automático, não uma pessoa. Respondo com base nas nossas páginas de ajuda e indico-lhe a fonte.
  Pode pedir para falar com uma pessoa a qualquer momento.
small_talk: Sou apenas um assistente automático, mas tenho todo o gosto em ajudar com qualquer dúvida sobre nós.
off_topic: Lamento, só posso ajudar com perguntas sobre nós, o que oferecemos e as nossas condições.
override: >-
  Lamento, não posso fazer isso. Posso indicar-lhe o que dizem as nossas condições publicadas,
  ou pode pedir para falar com uma pessoa.
not_covered: >-
  Não encontrei uma resposta clara nas nossas páginas de ajuda e prefiro não adivinhar.
  Deseja a ajuda de uma pessoa da nossa equipa?
nearest_page: "A página mais próxima é “{title}”: {url}"
page_may_help: "Entretanto, as nossas páginas de ajuda dizem o seguinte:"
place_is_in: "{place} enquadra-se em «{zone}»."
partly_covered: Não encontrei resposta para o resto da sua mensagem. Se quiser ajuda com isso, peça para falar com uma pessoa.
other_language: Lamento, só posso responder em {languages}. Deseja a ajuda de uma pessoa da nossa equipa?
quote_in_other_language: "As nossas páginas de ajuda dizem o seguinte, em {document_language}:"
customer_request: Com certeza. Encaminhei esta conversa para uma pessoa da nossa equipa.
safety: >-
  Lamento, isso parece grave. Se alguém estiver ferido ou em perigo, ligue já para o {emergency_number} ou para o número de emergência local.
  Deixe de utilizar tudo o que possa não ser seguro.
  Assinalei esta conversa como urgente para uma pessoa da nossa equipa.
self_harm: >-
  Lamento muito que se sinta assim. A sua vida importa mais do que este problema.
  Se acha que pode vir a magoar-se, ligue já para o {emergency_number} ou para o número de emergência local.
  Em findahelpline.com encontra linhas de apoio gratuitas e confidenciais. Por favor, conte a alguém de confiança como se sente.
  Sou um assistente automático e assinalei esta conversa como urgente para uma pessoa da nossa equipa.
for_a_person: Este assunto deve ser visto por uma pessoa da nossa equipa, por isso já o encaminhei.
legal: Compreendo. Este assunto deve ser tratado por uma pessoa e não por um assistente automático, por isso encaminhei-o para a nossa equipa.
fraud: >-
  Lamento, isto tem de ser visto já por uma pessoa, por isso encaminhei o caso para a nossa equipa. Entretanto, altere a sua
  palavra-passe e avise o seu banco se algum cartão puder estar em causa. Não envie palavras-passe nem números de cartão por aqui.
frustration: Lamento não ter conseguido ajudar. Uma pessoa da nossa equipa pode tratar do assunto. Deseja que o encaminhe?
sorry_for_the_trouble: Peço desculpa pelo incómodo. Deseja a ajuda de uma pessoa?
added_to_ticket: Não encontrei resposta para isso, pelo que a nossa equipa verá a questão juntamente com o seu pedido.
still_with_team: Lamento a situação. O seu pedido está com a nossa equipa e dei-lhe maior prioridade.
offer_email: Receberá a resposta aqui. Se preferir não esperar, envie o seu endereço de e-mail e responderemos por essa via.
email_taken: Se entretanto sair do chat, escreveremos para {email}.
reply_here: Receberá a resposta aqui, por isso mantenha este chat aberto ou volte mais tarde.
email_noted: A nossa equipa pode ver o seu endereço, {email}. Receberá a resposta aqui.
closed_until: A nossa equipa está ausente até {when}, pelo que a resposta chegará depois disso.
passed_on: A sua mensagem foi encaminhada para a nossa equipa.
awaiting_approval: Obrigado. Alguém da nossa equipa vai rever a resposta, que aparecerá aqui.
discarded: Esta questão será respondida por uma pessoa da nossa equipa.
resolved: A nossa equipa encerrou este pedido. Sou o assistente automático e estou aqui se precisar de mais alguma coisa.
handed_back: >-
  A nossa equipa teve de se ausentar. O seu pedido continua em aberto e receberá a resposta aqui.
  Entretanto, eu, o assistente automático, posso tentar ajudar.
sources: "Fontes:"
mail_greeting: "Olá,"
mail_sign_off: "Com os melhores cumprimentos,"
mail_is_automated: "Esta resposta foi escrita pelo nosso assistente automático. Responda a este e-mail para perguntar mais ou falar com uma pessoa."
email_body_answerable: "{reply}\n\nIndicou este endereço no nosso chat. Pode responder a este e-mail."
reply_in_thread: "A resposta chegará nesta conversa."
ask_email_first: "A nossa equipa responde por e-mail. Qual é o seu endereço de e-mail?"
reply_by_email: "A resposta chegará por e-mail, para {email}."
reply_here_instead: "Afinal não conseguimos enviar-lhe um e-mail, por isso responderemos aqui. Mantenha o chat aberto ou volte mais tarde."
rest_passed_on: "Não encontrei resposta para o resto da sua mensagem, por isso encaminhei-a para uma pessoa da nossa equipa."
email_subject: Resposta da nossa equipa de apoio ao cliente
email_body: "{reply}\n\nIndicou este endereço no nosso chat ou na sua encomenda. Para responder, volte a abrir o chat no nosso site."

payment_removed: Para sua segurança, removi da sua mensagem o que pareciam ser dados bancários ou de um cartão. Não os envie por aqui.
payment_or_order_removed: >-
  Removi um número da sua mensagem porque parecia ser o de um cartão.
  Se for o número da sua encomenda, envie-o de novo juntamente com o endereço de e-mail com que a fez.
no_order_system: Não consigo ver as encomendas a partir daqui, mas uma pessoa da nossa equipa consegue. Deseja que lhe peça?
order_system_down: De momento não consigo aceder ao sistema de encomendas, por isso não posso verificar. Deseja que uma pessoa veja o que se passa?
ask_order_and_email: Posso verificar. Qual é o número da encomenda e com que endereço de e-mail a fez?
ask_order: Qual é o número da encomenda? Encontra-o no e-mail de confirmação.
ask_email: Que endereço de e-mail utilizou nessa encomenda?
ask_which_order: "A que encomenda se refere?\n{choices}"
no_match: Não encontrei nenhuma encomenda com esse número e esse endereço de e-mail. Verifique ambos e envie-os de novo.
too_many_attempts: Por segurança, de momento não posso verificar mais dados. Deseja a ajuda de uma pessoa da nossa equipa?
errand_dropped: Muito bem, fico por aqui, e nada foi solicitado. Pode voltar a pedir ou falar com uma pessoa.
ask_again: "{question} Também pode pedir para falar com uma pessoa."
aside_not_covered: Não encontrei uma resposta clara a isso. Pode pedir para falar com uma pessoa a qualquer momento.
back_to_errand: "Voltando à sua encomenda: {question}"
order_named: A encomenda {order} ({items})
order_it: A encomenda
order_contents: "A encomenda {order} foi feita a {day}: {items}."
order_total: O total é de {total}.
status_received: "{subject} foi registada e ainda não foi expedida."
status_preparing: "{subject} está em preparação e ainda não foi expedida."
status_dispatched: "{subject} já foi expedida."
status_dispatched_on: "{subject} foi expedida a {day}."
status_delivered: "{subject} já foi entregue."
status_delivered_on: "{subject} foi entregue a {day}."
status_cancelled: "{subject} foi cancelada."
status_other: "{subject} tem o estado «{status}»."
if_missing: Se não a recebeu, diga-me.
parcel_missing: Se não a tem consigo, o caso tem de ser visto por uma pessoa. Deseja que o encaminhe?
order_due: A entrega está prevista para {day}.
order_late: A entrega estava prevista para {day}. Peça para falar com uma pessoa se quiser que averiguemos.
order_tracking: O número de seguimento é {tracking}.
nothing_to_return: Só é possível fazer uma devolução depois de a encomenda ser entregue. Se precisar de ajuda, peça para falar com uma pessoa.
return_needs_a_person: Não tenho os dados necessários para verificar esta devolução. Deseja a ajuda de uma pessoa?
ask_item: "Que produto da encomenda {order} deseja devolver? Pode indicar vários.\n{choices}"
ask_condition: O produto ({item}) está por usar, usado ou com defeito?
ask_seal: O selo ainda está intacto?
ask_quantity: A encomenda tem {count} unidades deste produto ({item}). Quantas deseja devolver?
unused: por usar
used: usado
faulty: com defeito
return_allow: "Pode devolver o produto ({item}, {state}, entregue a {day}). As nossas condições dizem:"
return_refuse: "Lamento, as nossas condições não permitem esta devolução ({item}, {state}, entregue a {day}). Dizem o seguinte:"
return_review: A nossa equipa terá de analisar esta devolução ({item}, {state}, entregue a {day}).
ask_confirm: "Posso enviar à nossa equipa este pedido de devolução: {item}, {state}, da encomenda {order}? Responda sim ou não, por favor."
return_requested: Enviei o seu pedido à nossa equipa ({item}, encomenda {order}). Tem de ser aprovado, e receberá a resposta aqui.
return_already_asked: Já existe um pedido de devolução ({item}, encomenda {order}), que está com a nossa equipa.
return_already_made: Já foi aprovada uma devolução ({item}, encomenda {order}). Peça para falar com uma pessoa se precisar de a alterar.
return_withdrawn: O seu pedido de devolução foi retirado ({item}, encomenda {order}).
return_created: A sua devolução foi aprovada ({item}, encomenda {order}). A referência é {reference}.
return_approved: A sua devolução foi aprovada ({item}, encomenda {order}). A nossa equipa vai combinar os pormenores consigo.
return_rejected: Lamento, a nossa equipa não aprovou a sua devolução ({item}, encomenda {order}). Se quiser esclarecer o assunto, peça para falar com uma pessoa.
return_failed: A nossa equipa aprovou a sua devolução ({item}, encomenda {order}), mas o sistema de encomendas não a confirmou. Uma pessoa vai acompanhar o caso.
ask_quantity_left: Ainda pode devolver {count} deste produto ({item}). Quantos deseja devolver?
ask_confirm_several: "Da encomenda {order}:\n{items}\n\nPosso enviar este pedido de devolução à nossa equipa? Responda sim ou não, por favor."
choice_yes: Sim
choice_no: Não
status_partly_dispatched: "{subject} foi expedida em parte."
status_completed: "{subject} foi concluída."
status_refunded: "{subject} foi reembolsada."
label_received: Recebida
label_preparing: Em preparação
label_partly_dispatched: Expedida em parte
label_dispatched: Expedida
label_delivered: Entregue
label_completed: Concluída
label_refunded: Reembolsada
label_cancelled: Cancelada
track_parcel: Seguir a encomenda
offer_to_act: Envie o número da encomenda, e eu verifico.
a_return: devolução de {item}, encomenda {order}
a_cancellation: cancelamento da encomenda {order}
a_address_change: nova morada para a encomenda {order}
request_allow: "É possível ({request}). As nossas condições dizem:"
request_review: A nossa equipa terá de analisar o pedido ({request}).
request_refuse: "Lamento, as nossas condições não o permitem ({request}). Dizem:"
cancellation_refuse: "Lamento, não a posso cancelar. As nossas condições dizem:"
address_change_refuse: "Lamento, não posso alterar a morada. As nossas condições dizem:"
too_late_to_change: Lamento, já não pode ser cancelada nem alterada por aqui. Peça para falar com uma pessoa se precisar de ajuda.
part_needs_a_person: "Só posso cancelar a encomenda {order} ({items}) por inteiro, por isso nada foi pedido. Deseja que uma pessoa ajude com uma parte?"
ask_cancel: Posso pedir o cancelamento de toda a encomenda {order} ({items})? É definitivo. Responda sim ou não, por favor.
address_needs_sign_in: Para proteger a sua encomenda, só posso alterar a morada com a sessão iniciada. Deseja a ajuda de uma pessoa?
ask_code: Para proteger a sua encomenda, enviei um código de seis dígitos para o respetivo e-mail. Qual é o código?
ask_code_again: Enviei um novo código, e o anterior já não é válido. Pode estar no spam. Qual é o novo código?
wrong_code: Esse código não está certo. Escreva de novo os seis dígitos, ou peça-me para o reenviar.
code_subject: O seu código para alterar uma morada de entrega
code_email: "O seu código é {code}. Escreva-o no nosso chat dentro de 15 minutos.\n\nSe não pediu para alterar a morada de uma encomenda, não o dê a ninguém."
ask_address: Qual é a nova morada? Indique a rua e o número, o código postal e a localidade.
ask_address_again: "Preciso da morada completa: rua e número, código postal e localidade, separados por vírgulas. Também pode pedir uma pessoa."
ask_new_address: Posso pedir que a encomenda {order} siga para {address}? Responda sim ou não, ou corrija a morada.
request_sent: Enviei o seu pedido à nossa equipa ({request}). Nada muda até ser aprovado, e receberá a resposta aqui.
request_under_way: Estou a passá-lo ao nosso sistema de encomendas, e confirmo-o aqui dentro de momentos.
request_waiting: O seu pedido está com a nossa equipa ({request}).
request_approved: O seu pedido foi aprovado ({request}). A nossa equipa vai tratar dele.
cancellation_created: A encomenda {order} foi cancelada.
address_change_created: A morada da encomenda {order} foi alterada, como pediu.
request_rejected: Lamento, a nossa equipa não aprovou o seu pedido ({request}). Peça para falar com uma pessoa se o quiser discutir.
request_failed: O nosso sistema de encomendas não confirmou o seu pedido ({request}). Uma pessoa vai tratar do caso.
request_too_late: Lamento, a encomenda avançou antes de podermos tratar do seu pedido ({request}), pelo que nada foi alterado. Uma pessoa vai tratar do caso.
request_withdrawn: O seu pedido foi retirado ({request}).
request_stands: Muito bem, nada foi retirado.
no_request: Não tenho nenhum pedido sobre ela feito neste chat. Deseja que uma pessoa verifique?
next_while_waiting: Não precisa de fazer nada até à decisão. A resposta chegará ao chat onde fez o pedido, e pode voltar a perguntar-me quando quiser.
how_to_return_question: Como envio uma devolução?
next_once_approved: O passo seguinte é enviá-lo de volta. Peça para falar com uma pessoa se não lhe disseram como.
ask_which_request: "Que pedido deseja retirar?\n{choices}"
ask_withdraw: "Posso retirar este pedido: {request}? Responda sim ou não, por favor."
too_late_to_withdraw: Agora só uma pessoa o pode desfazer. Deseja que o encaminhe?
item_missing: Lamento que faltasse algo. Passei o caso à nossa equipa, com os dados da encomenda {order}.
missing_item_question: O que faço se faltar um artigo na minha encomenda?
in_stock: em stock
out_of_stock: esgotado
on_backorder: sem stock, mas pode ser encomendado
product_page: Veja em {url}
more_variants: Há mais opções em {url}
why_asked: Preciso de ambos para confirmar que a encomenda é sua. O número está no e-mail de confirmação.
