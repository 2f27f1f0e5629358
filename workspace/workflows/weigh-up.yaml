# Two views of a decision are written at the same time, and a third step compares them.
description: Argue both sides of a decision, then recommend one.
inputs: [question]
steps:
  - id: for
    role: advocate
    desc: "Give the three strongest reasons for this: {{question}}"
  - id: against
    role: sceptic
    desc: "Give the three strongest reasons against this: {{question}}"
  - id: verdict
    role: adviser
    desc: Compare both sides in a few lines, and recommend one. Say what would change your mind.
    depends_on: [for, against]
