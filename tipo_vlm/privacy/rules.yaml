# The context parser's rules. Patterns are verbose regular expressions: white space in them means nothing.
# Every repeat is bounded, so matching time grows with the text and no faster.

# Private values, all level 2. Case matters. `check` names a test that the match must also pass.
identifiers:
  - kind: email
    category: contacts
    pattern: '[A-Za-z0-9._%+-] @ [A-Za-z0-9-]{1,63} (\.[A-Za-z0-9-]{1,63}){0,4} \. (?!png|jpe?g|webp|svg) [A-Za-z]{2}'
  - kind: phone
    category: contacts
    pattern: '(?<![0-9A-Za-z/=$-]) (?<!\d\.) [+(]{0,2} \d [\d\ ().-]{7,17} \d (?![0-9A-Za-z])'
    check: phone
  - kind: card
    category: financial
    pattern: '(?<![0-9A-Za-z]) (?: [3-6]\d{3} ([\ -]?\d{4}){3} (\ ?\d{3})? | 3[47]\d{2} [\ -]? \d{6} [\ -]? \d{5} ) (?!\d)'
    check: luhn
  - kind: iban
    category: financial
    pattern: '\b [A-Z]{2}\d{2} (\ ?[A-Z0-9]{4}){2,7} (\ ?[A-Z0-9]{1,3})? \b'
    check: iban
  - kind: id_number
    category: identity
    pattern: '(?<!\d) \d{17}[\dXx] (?!\d)'
    check: ric
  - kind: id_number
    category: identity
    pattern: '(?<![\d-]) \d{3}-\d{2}-\d{4} (?![\d-])'
    check: ssn
  - kind: address
    category: location
    pattern: |
      \b \d{1,6}[A-Z]? ,? \s (?: [A-Z0-9][\w'.-]{0,20} \s ){1,4}
      (?: Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Way|Place|Terrace|Parkway|Highway ) \b
  - kind: address
    category: location
    pattern: '[\u4e00-\u9fff]{2} (?: 路|街|大道|巷|弄|胡同 ) \s? \d{1,5} \s? 号 | \d{1,3} (?: 栋|幢|号楼 ) .{0,8}? \d{1,4} 室'

# Words in a view's text. At level 2 they come with a value, which a mask hides, unless marked as a `mention`.
keywords:
  - kind: one_time_code
    category: credentials
    level: 2
    pattern: |
      (?: (?:verification|security|one-time|login) \s (?:code|password) | 验证码 | 动态码 ) \D{0,12} \d{4,8}
      | \d{4,8} (?: \sis\syour\s .{0,30} code | \s? [是为] .{0,20} 验证码 )
  - kind: card
    category: financial
    level: 2
    pattern: '(?: (?:card|visa|mastercard|amex) .{0,12}? (?: ending\s(?:in|with) | [*•·]{2,4} ) | 尾号 ) \s? \d{4}'
  - kind: balance
    category: financial
    level: 2
    pattern: '(?: \bbalance \W{0,3} [$€£¥] | 余额 \W{0,4} ) \s? \d'
  - kind: payment
    category: financial
    level: 2
    mention: true
    pattern: '^ (?: card\snumber | cvv | cvc | confirm\spayment | 银行卡号 | 支付密码 | 确认支付 | 确认付款 ) \W{0,2} $'
  - kind: health_record
    category: health
    level: 2
    pattern: |
      (?: \b(?:diagnosis|prescription|medications?|allergies) | 诊断(?:结果)? | 处方 | 过敏史 | 病史 ) \s? [:：] \s? \w
      | (?: blood\s(?:pressure|sugar|glucose) | heart\srate | 血压 | 血糖 | 心率 ) \W{0,3} \d
  - kind: id_number
    category: identity
    level: 2
    pattern: |
      (?: passport\s(?:no|number) | date\sof\sbirth | 护照号码? | 身份证号码? | 出生日期 ) \W{1,3} [A-Z]{0,2}\d
      | (?: 微信号 | QQ号 | account\sid | user\sid ) \s? [:：] \s? \w
  - kind: account
    category: identity
    level: 1
    pattern: '^ (?: (?:my|your|edit)\s(?:account|profile) | signed\sin\sas .{1,80} | 个人(?:资料|信息|中心) | 昵称 \W? | 我的账[号户] ) $'
  - kind: credential_mention
    category: credentials
    level: 1
    pattern: '^ .{0,20} (?: \bpasswords?\b | \bpasscode\b | 密码 ) .{0,20} $'
  - kind: address_mention
    category: location
    level: 1
    pattern: '(?: delivery|shipping|home ) \s address | (?: your|current|choose\sa ) \s location | 收货地址 | 当前位置 | 我的位置'
  - kind: contact_mention
    category: contacts
    level: 1
    pattern: '^ (?: (?:all\s|my\s)contacts | address\sbook | (?:phone|mobile)\snumber .{0,12} | 通讯录 | 手机号码? ) $'
  - kind: history
    category: tracking
    level: 1
    pattern: '(?: browsing|search|watch ) \s history | recent\ssearches | clear\shistory | (?: 浏览|搜索 ) (?: 记录|历史 )'
  - kind: cart
    category: financial
    level: 1
    pattern: '^ (?: subtotal | (?:your|my)\sorders | proceed\sto\scheckout | payment\smethods? | 我的订单 | 去结算 | 支付方式 )'
  - kind: health_mention
    category: health
    level: 1
    pattern: '^ (?: (?:medical|health)\srecords? | test\sresults | 病历 | 体检报告 | 健康档案 ) $'

# The whole resource id, less its package, of a view that has text.
view_names:
  - kind: message
    category: messages
    level: 2
    pattern: |
      (?:tv|txt)_(?:last_)?(?:message|msg)(?:_content)? | (?:last|chat|sms)_(?:message|msg|body)(?:_text)?
      | message_(?:text|body|content) | (?:conversation|swipeable)?_?snippet
  - kind: account_id
    category: identity
    level: 2
    pattern: '(?:\w{1,20}_)? (?:user|account|contact) (?:_\w{1,20})? _id'
  - kind: display_name
    category: identity
    level: 1
    pattern: '(?:\w{1,20}_)? (?:user|nick|display|account|profile) _?name'

# The package and activity.
activities:
  - {kind: settings, category: identity, level: 1, pattern: '\.settings\b'}
  - {kind: profile, category: identity, level: 1, pattern: '/ \S{0,200} (?:profile|account)'}
  - {kind: notes, category: messages, level: 1, pattern: '\.(?:notes?|keep|notepad)\b'}
  - {kind: conversation, category: messages, level: 2, pattern: '/ \S{0,200} (?:conversation|chatting|chat)(?:ui|activity)'}
  - {kind: payment, category: financial, level: 2, pattern: '/ \S{0,200} (?:payment|cashier|wallet)'}
