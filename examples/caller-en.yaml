# A telephone line that identifies its caller. examples/identify_caller.py asks the questions.
language: en-US
intents:
  give_account:
    templates: ["[my|the] account [number] [is] {account}"]
  give_birth:
    templates:
      - "[I was] born [on] {birth}"
      - "[my] (birthday|date of birth) is {birth}"
  give_surname:
    templates:
      - "my (name|surname|last name) is {surname}"
      - "[it's] spelled {surname}"
  answer:
    templates: ["{confirm}"]
  operator:
    templates:
      - "[I want|get me] [an|a] (operator|agent|representative|human)"
      - "[can I|let me|I want to] (talk|speak) to (someone|a person|an agent)"
  repeat:
    templates: ["[can you] (repeat that|say that again)", "pardon"]
slots:
  account: {type: digits, length: 8}
  birth: {type: date, prefer: past, full: true}
  surname: {spelled: true, values: [Baker, Dawson, Lawson, Miller, Okafor, Powell, Smith, Smyth, Wood]}
  confirm: {type: yes_no}
