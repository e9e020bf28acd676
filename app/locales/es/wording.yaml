greeting: ¡Hola! Soy el asistente automático de nuestro servicio de atención. ¿En qué puedo ayudarte?
thanks: Si necesitas algo más, solo tienes que preguntar.
goodbye: Hasta pronto, y gracias por escribirnos.
identity: >-
  Soy un asistente automático, no una persona. Respondo con nuestras páginas de ayuda y te indico la fuente.
  Puedes pedir hablar con una persona cuando quieras.
small_talk: Solo soy un asistente automático, pero te ayudo con gusto con cualquier duda sobre nosotros.
off_topic: Lo siento, solo puedo ayudarte con preguntas sobre nosotros, lo que ofrecemos y nuestras condiciones.
override: >-
  Lo siento, no puedo hacer eso. Puedo decirte qué indican nuestras condiciones publicadas,
  o puedes pedir hablar con una persona.
not_covered: >-
  No he encontrado una respuesta clara en nuestras páginas de ayuda y prefiero no adivinar.
  ¿Quieres que te ayude una persona de nuestro equipo?
nearest_page: "La página más relacionada es «{title}»: {url}"
page_may_help: "Mientras tanto, esto dicen nuestras páginas de ayuda:"
place_is_in: "{place} se incluye en «{zone}»."
partly_covered: No he encontrado respuesta al resto de tu mensaje. Si quieres, pide hablar con una persona.
other_language: Lo siento, solo puedo responder en {languages}. ¿Quieres que te ayude una persona de nuestro equipo?
quote_in_other_language: "Esto dicen nuestras páginas de ayuda, en {document_language}:"
customer_request: Por supuesto. He marcado esta conversación para que la atienda una persona de nuestro equipo.
safety: >-
  Lo siento, parece grave. Si alguien está herido o en peligro, llama ahora al {emergency_number} o a tu número local de emergencias.
  Deja de usar cualquier cosa que pueda ser peligrosa.
  He marcado esta conversación como urgente para una persona de nuestro equipo.
self_harm: >-
  Siento mucho que te sientas así. Tú importas más que este problema.
  Si crees que podrías hacerte daño, llama ahora al {emergency_number} o a tu número local de emergencias.
  En findahelpline.com hay líneas de ayuda gratuitas y confidenciales. Por favor, cuéntale cómo estás a alguien de confianza.
  Soy un asistente automático y he marcado esta conversación como urgente para una persona de nuestro equipo.
for_a_person: Esto debe verlo una persona de nuestro equipo, así que se lo he pasado.
legal: Lo entiendo. Esto debe atenderlo una persona y no un asistente automático, así que lo he marcado para nuestro equipo.
fraud: >-
  Lo siento, esto debe verlo una persona cuanto antes, así que lo he marcado para nuestro equipo. Mientras tanto,
  cambia tu contraseña y avisa a tu banco si puede afectar a una tarjeta. No envíes aquí contraseñas ni números de tarjeta.
frustration: Siento no haber podido ayudarte. Una persona de nuestro equipo puede encargarse. ¿Te parece bien?
sorry_for_the_trouble: Siento las molestias. ¿Quieres que te ayude una persona?
added_to_ticket: No he encontrado respuesta a eso, así que nuestro equipo lo verá junto con tu solicitud.
still_with_team: Lo siento mucho. Tu solicitud está con nuestro equipo y le he dado más prioridad.
offer_email: Recibirás la respuesta aquí. Si prefieres no esperar, envía tu correo electrónico y te escribiremos.
email_taken: Si para entonces has salido del chat, te escribiremos a {email}.
reply_here: Recibirás la respuesta aquí, así que deja el chat abierto o vuelve más tarde.
email_noted: Nuestro equipo puede ver tu dirección, {email}. Recibirás la respuesta aquí.
closed_until: Nuestro equipo vuelve el {when}, así que te responderá a partir de entonces.
passed_on: Tu mensaje se ha enviado a nuestro equipo.
awaiting_approval: Gracias. Alguien de nuestro equipo revisará la respuesta, que aparecerá aquí.
discarded: A esto te responderá una persona de nuestro equipo.
resolved: Nuestro equipo ha cerrado esta solicitud. Soy el asistente automático y sigo aquí si necesitas algo más.
handed_back: >-
  Nuestro equipo ha tenido que ausentarse. Tu solicitud sigue abierta y te responderán aquí.
  Mientras tanto puedo intentar ayudarte yo, el asistente automático.
sources: "Fuentes:"
mail_greeting: "Hola:"
mail_sign_off: "Un saludo,"
mail_is_automated: "Esta respuesta la ha escrito nuestro asistente automático. Contesta a este correo para preguntar más o hablar con una persona."
email_body_answerable: "{reply}\n\nNos diste esta dirección en el chat. Puedes contestar a este correo."
reply_in_thread: "Te responderán en esta conversación."
ask_email_first: "Nuestro equipo responde por correo. ¿Cuál es tu dirección de correo?"
reply_by_email: "Te responderán por correo, a {email}."
reply_here_instead: "Al final no podemos escribirte por correo, así que te responderemos aquí. Deja el chat abierto o vuelve más tarde."
rest_passed_on: "No he encontrado respuesta al resto de tu mensaje, así que se lo he pasado a una persona de nuestro equipo."
email_subject: Respuesta de nuestro equipo de atención al cliente
email_body: "{reply}\n\nNos diste esta dirección en el chat o con tu pedido. Para contestar, vuelve a abrir el chat en nuestra web."

payment_removed: Por tu seguridad, he eliminado de tu mensaje lo que parecían datos de una tarjeta o de una cuenta. No los envíes por aquí.
payment_or_order_removed: >-
  He eliminado un número de tu mensaje porque parecía el de una tarjeta.
  Si es tu número de pedido, envíalo de nuevo junto con el correo con el que hiciste el pedido.
no_order_system: Desde aquí no puedo ver los pedidos, pero una persona de nuestro equipo sí. ¿Quieres que se lo pida?
order_system_down: Ahora mismo no puedo acceder a los pedidos, así que no puedo comprobarlo. ¿Quieres que lo mire una persona?
ask_order_and_email: Puedo consultarlo. ¿Cuál es el número de pedido y con qué correo electrónico lo hiciste?
ask_order: ¿Cuál es el número de pedido? Lo tienes en el correo de confirmación.
ask_email: ¿Con qué correo electrónico hiciste ese pedido?
ask_which_order: "¿A qué pedido te refieres?\n{choices}"
no_match: No encuentro ningún pedido con ese número y ese correo. Revisa los dos y vuelve a enviármelos.
too_many_attempts: Por seguridad, de momento no puedo probar más datos. ¿Quieres que te ayude una persona de nuestro equipo?
errand_dropped: De acuerdo, lo dejo aquí y no se ha solicitado nada. Puedes volver a pedírmelo o hablar con una persona.
ask_again: "{question} También puedes pedir hablar con una persona."
aside_not_covered: No he encontrado una respuesta clara a eso. Puedes pedir hablar con una persona cuando quieras.
back_to_errand: "Volviendo a tu pedido: {question}"
order_named: El pedido {order} ({items})
order_it: El pedido
order_contents: "El pedido {order} se hizo el {day}: {items}."
order_total: El total es de {total}.
status_received: "{subject} se ha recibido y todavía no se ha enviado."
status_preparing: "{subject} se está preparando y todavía no se ha enviado."
status_dispatched: "{subject} ya se ha enviado."
status_dispatched_on: "{subject} se envió el {day}."
status_delivered: "{subject} ya se ha entregado."
status_delivered_on: "{subject} se entregó el {day}."
status_cancelled: "{subject} se canceló."
status_other: "{subject} figura como «{status}»."
if_missing: Si no te ha llegado, dímelo.
parcel_missing: Si no lo tienes, debe revisarlo una persona. ¿Quieres que se lo pida?
order_due: La entrega está prevista para el {day}.
order_late: La entrega estaba prevista para el {day}. Pide hablar con una persona si quieres que lo reclamemos.
order_tracking: El número de seguimiento es {tracking}.
nothing_to_return: Solo se puede devolver un pedido una vez entregado. Pide hablar con una persona si necesitas ayuda.
return_needs_a_person: Me faltan datos para comprobar esta devolución. ¿Quieres que te ayude una persona?
ask_item: "¿Qué producto del pedido {order} quieres devolver? Puedes indicar varios.\n{choices}"
ask_condition: ¿El producto ({item}) está sin usar, usado o defectuoso?
ask_seal: ¿El precinto sigue intacto?
ask_quantity: El pedido tiene {count} unidades ({item}). ¿Cuántas quieres devolver?
unused: sin usar
used: usado
faulty: defectuoso
return_allow: "Puedes devolverlo ({item}, {state}, entregado el {day}). Nuestras condiciones dicen:"
return_refuse: "Lo siento, nuestras condiciones no permiten esta devolución ({item}, {state}, entregado el {day}). Dicen:"
return_review: Nuestro equipo tendrá que revisar esta devolución ({item}, {state}, entregado el {day}).
ask_confirm: "¿Envío a nuestro equipo esta solicitud de devolución: {item}, {state}, del pedido {order}? Responde sí o no."
return_requested: He enviado tu solicitud a nuestro equipo ({item}, pedido {order}). Tienen que aprobarla y recibirás la respuesta aquí.
return_already_asked: Ya hay una solicitud de devolución ({item}, pedido {order}) y la tiene nuestro equipo.
return_already_made: Ya hay una devolución aprobada ({item}, pedido {order}). Pide hablar con una persona si necesitas cambiarla.
return_withdrawn: Tu solicitud de devolución se ha retirado ({item}, pedido {order}).
return_created: Tu devolución se ha aprobado ({item}, pedido {order}). La referencia es {reference}.
return_approved: Tu devolución se ha aprobado ({item}, pedido {order}). Nuestro equipo la organizará contigo.
return_rejected: Lo siento, nuestro equipo no ha aprobado tu devolución ({item}, pedido {order}). Pide hablar con una persona si quieres comentarlo.
return_failed: Nuestro equipo aprobó tu devolución ({item}, pedido {order}), pero el sistema de pedidos no la ha confirmado. Una persona se encargará.
ask_quantity_left: Aún puedes devolver {count} de este producto ({item}). ¿Cuántos quieres devolver?
ask_confirm_several: "Del pedido {order}:\n{items}\n\n¿Envío esta solicitud de devolución a nuestro equipo? Responde sí o no."
choice_yes: Sí
choice_no: "No"
status_partly_dispatched: "{subject} se ha enviado en parte."
status_completed: "{subject} se ha completado."
status_refunded: "{subject} se ha reembolsado."
label_received: Recibido
label_preparing: En preparación
label_partly_dispatched: Enviado en parte
label_dispatched: Enviado
label_delivered: Entregado
label_completed: Completado
label_refunded: Reembolsado
label_cancelled: Cancelado
track_parcel: Seguir el paquete
offer_to_act: Envíame tu número de pedido y lo compruebo.
a_return: devolución de {item}, pedido {order}
a_cancellation: cancelación del pedido {order}
a_address_change: nueva dirección para el pedido {order}
request_allow: "Es posible ({request}). Nuestras condiciones dicen:"
request_review: Nuestro equipo tendrá que revisarlo ({request}).
request_refuse: "Lo siento, nuestras condiciones no lo permiten ({request}). Dicen:"
cancellation_refuse: "Lo siento, no puedo cancelarlo. Nuestras condiciones dicen:"
address_change_refuse: "Lo siento, no puedo cambiar su dirección. Nuestras condiciones dicen:"
too_late_to_change: Lo siento, ya no se puede cancelar ni modificar desde aquí. Pide hablar con una persona si necesitas ayuda.
part_needs_a_person: "Solo puedo cancelar entero el pedido {order} ({items}), así que no se ha solicitado nada. ¿Quieres que una persona te ayude con una parte?"
ask_cancel: ¿Solicito que se cancele entero el pedido {order} ({items})? No se puede deshacer. Responde sí o no.
address_needs_sign_in: Para proteger tu pedido, solo puedo cambiar la dirección si has iniciado sesión. ¿Quieres que te ayude una persona?
ask_code: Para proteger tu pedido, he enviado un código de seis cifras a su correo. ¿Cuál es el código?
ask_code_again: He enviado un código nuevo y el anterior ya no vale. Puede estar en la carpeta de spam. ¿Cuál es el nuevo?
wrong_code: Ese código no es correcto. Vuelve a escribir las seis cifras o pide otro código.
code_subject: Tu código para cambiar una dirección de entrega
code_email: "Tu código es {code}. Escríbelo en nuestro chat antes de 15 minutos.\n\nSi no has pedido cambiar la dirección de un pedido, no se lo des a nadie."
ask_address: ¿Cuál es la nueva dirección? Indica la calle y el número, el código postal y la localidad.
ask_address_again: "Necesito la dirección completa: calle y número, código postal y localidad, separados por comas. También puedes pedir una persona."
ask_new_address: ¿Solicito que el pedido {order} se envíe a {address}? Responde sí o no, o corrige la dirección.
request_sent: He enviado tu solicitud a nuestro equipo ({request}). Nada cambia hasta que la aprueben, y recibirás la respuesta aquí.
request_under_way: Lo estoy pasando a nuestro sistema de pedidos y te lo confirmaré aquí en un momento.
request_waiting: Tu solicitud está en manos de nuestro equipo ({request}).
request_approved: Tu solicitud se ha aprobado ({request}). Nuestro equipo se encarga de ella.
cancellation_created: El pedido {order} se ha cancelado.
address_change_created: La dirección del pedido {order} se ha cambiado, como pediste.
request_rejected: Lo siento, nuestro equipo no ha aprobado tu solicitud ({request}). Pide hablar con una persona si quieres comentarlo.
request_failed: Nuestro sistema de pedidos no ha confirmado tu solicitud ({request}). Una persona se ocupará de ello.
request_too_late: Lo siento, el pedido avanzó antes de que pudiéramos atender tu solicitud ({request}), así que no se ha cambiado nada. Una persona se ocupará de ello.
request_withdrawn: Tu solicitud se ha retirado ({request}).
request_stands: De acuerdo, no se ha retirado nada.
no_request: No me consta ninguna solicitud sobre él hecha en este chat. ¿Quieres que lo revise una persona?
next_while_waiting: No tienes que hacer nada hasta que decidan. La respuesta llegará al chat donde lo pediste, y puedes preguntarme cuando quieras.
how_to_return_question: ¿Cómo envío una devolución?
next_once_approved: El siguiente paso es enviarlo de vuelta. Pide hablar con una persona si no te han dicho cómo.
ask_which_request: "¿Qué solicitud quieres retirar?\n{choices}"
ask_withdraw: "¿Retiro esta solicitud: {request}? Responde sí o no."
too_late_to_withdraw: Ahora solo puede deshacerlo una persona. ¿Quieres que se lo pida?
item_missing: Siento que faltara algo. Se lo he pasado a nuestro equipo, con los datos del pedido {order}.
missing_item_question: ¿Qué hago si falta un artículo en mi paquete?
in_stock: disponible
out_of_stock: agotado
on_backorder: sin existencias, pero se puede pedir
product_page: Míralo en {url}
more_variants: Hay más opciones en {url}
why_asked: Necesito ambos para asegurarme de que el pedido es tuyo. El número está en el correo de confirmación.
