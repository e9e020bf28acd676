# The first rule that fits decides. Each holds only while its sentence stands in its document.
- name: faulty goods
  when: {condition: faulty}
  verdict: review
  document: returns.md
  sentence: Returning a faulty or wrongly sent product is always free.

- name: personalised products
  when: {category: [personalised]}
  verdict: refuse
  document: returns.md
  sentence: Engraved, personalised or made-to-measure products
- name: unsealed software
  when: {category: [software, video games, films], opened: true}
  verdict: refuse
  document: returns.md
  sentence: Software, video games and films once the seal is broken
- name: revealed codes
  when: {category: [download codes], opened: true}
  verdict: refuse
  document: returns.md
  sentence: Download codes that have been revealed
- name: unsealed hygiene products
  when: {category: [hygiene], opened: true}
  verdict: refuse
  document: returns.md
  sentence: Hygiene products once the seal is broken
- name: opened food
  when: {category: [food], opened: true}
  verdict: refuse
  document: returns.md
  sentence: Coffee capsules and other food once the pack is open

- name: used, in time
  when: {condition: used, within_days: 14}
  verdict: allow
  document: returns.md
  sentence: >-
    If you have used a product, you can still return it within 14 days of delivery, but we may deduct the loss of
    value from your refund, usually between 10% and 30% of the price.
- name: used, too late
  when: {condition: used}
  verdict: refuse
  document: returns.md
  sentence: A product returned used after more than 14 days gets no refund.

- name: unused, in time
  when: {condition: unused, within_days: 30}
  verdict: allow
  document: returns.md
  sentence: &thirty You can return an unused product within 30 days of delivery for a full refund.
- name: member, in time
  when: {condition: unused, member: true, within_days: 60}
  verdict: allow
  document: returns.md
  sentence: &sixty NovaPlus members have 60 days for unused products.
- name: Christmas
  when: {condition: unused, season: {delivered_from: 15 November, delivered_to: 24 December, until: 31 January}}
  verdict: allow
  document: returns.md
  sentence: >-
    Christmas purchases get longer: unused products delivered between 15 November and 24 December can be returned
    until 31 January.
- name: member, too late
  when: {condition: unused, member: true}
  verdict: refuse
  document: returns.md
  sentence: *sixty
- name: unused, too late
  when: {condition: unused}
  verdict: refuse
  document: returns.md
  sentence: *thirty

- name: dispatched
  action: cancellation
  when: {status: [dispatched, partly_dispatched, delivered, completed]}
  verdict: refuse
  document: order-changes.md
  sentence: Once the order has been dispatched, it can no longer be cancelled.
- name: personalised, ordered today
  action: cancellation
  when: {category: [personalised], within_days: 0}
  verdict: review
  document: order-changes.md
  sentence: &two_hours Engraved, personalised and made-to-measure products can be cancelled only within 2 hours of ordering.
- name: personalised, too late
  action: cancellation
  when: {category: [personalised]}
  verdict: refuse
  document: order-changes.md
  sentence: *two_hours
- name: before dispatch
  action: cancellation
  when: {status: [received, preparing]}
  verdict: allow
  document: order-changes.md
  sentence: You can cancel free of charge at any time before dispatch.

- name: just received
  action: address_change
  when: {status: received}
  verdict: allow
  document: order-changes.md
  sentence: &received You can edit the address yourself while the order is in the Received stage, which usually lasts about 45 minutes.
- name: being prepared
  action: address_change
  when: {status: preparing}
  verdict: review
  document: order-changes.md
  sentence: *received
- name: with the courier
  action: address_change
  when: {status: [dispatched, partly_dispatched]}
  verdict: refuse
  document: order-changes.md
  sentence: After that, use the tracking link to ask the courier for a redirection.
