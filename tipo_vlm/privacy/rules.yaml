# The context parser's rules. Patterns are verbose regular expressions: white space in them means nothing.
# Every repeat is bounded, so matching time grows with the text and no faster.

# Private values, all level 2. Case matters. `check` names a test that the match must also pass.
identifiers:
  - kind: email
    category: contacts
    pattern: |
      (?<![A-Za-z0-9._%+*•-]) [A-Za-z0-9._%+*•-]{1,200} (?<![*•]) @ [A-Za-z0-9*•-]{1,63} (\.[A-Za-z0-9-]{1,63}){0,4}
      \. (?!png|jpe?g|webp|svg) [A-Za-z]{2,24}
  - kind: phone
    category: contacts
    pattern: '(?<![0-9A-Za-z/=$]) (?<![0-9A-Za-z]-) (?<!\d\.) [+(]{0,2} \d [\d\ ().-]{7,17} \d (?![0-9A-Za-z])'
    check: phone
  - kind: phone
    category: contacts
    pattern: '(?<!\d) 1[3-9]\d \s? [*•]{4,6} \s? \d{2,4} (?!\d) | [(]? [*•]{3} [)]? [\s-] [*•]{3} [\s-] [*•\d]{2}\d{2}'
  - kind: coordinates
    category: location
    pattern: '(?<![\d.]) -?\d{1,3}\.\d{4,10} °? \s? [NS]? , \s? -?\d{1,3}\.\d{4,10}'
  - kind: id_number
    category: identity
    pattern: '(?<!\d) \d{1,6} [*•]{8,16} \d{0,3}[\dXx] | [京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼] [A-Z] [·\s]? (?=[A-Z]{0,4}\d) [A-Z\d]{5,6} \b'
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
  - kind: id_number
    category: identity
    pattern: '(?<![\d.-]) (?: 35|86|01 ) \d{13} (?!\d)'  # An IMEI.
    check: luhn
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
    pattern: '(?: (?:card|visa|amex|checking|savings|account|卡) .{0,12}? (?: ending(?:\sin|\swith)? | [*•·.]{2,4} ) | 尾号 | 卡\s?[(] ) \s? \d{4} (?!\d)'
  - kind: credential
    category: credentials
    level: 2
    pattern: |
      (?: \b(?: password|passcode|passphrase|pin|cvv|cvc ) | 密码 | 口令 ) \s? [:=] \s?
      (?! (?: required|not|none|set|on|off|weak|strong|at|must|last|enabled|disabled )\b ) [!-~]{3} (?<![*]{3})
  - kind: recovery_phrase
    category: credentials
    level: 2
    pattern: '^ (?-i: (?: (?!(?:the|and|for|with|how|you)\s) [a-z]{3,8} \s ){11} (?: (?: [a-z]{3,8} \s ){12} )? [a-z]{3,8} ) $'
  - kind: balance
    category: financial
    level: 2
    pattern: '(?: \bbalance \W{0,3} [$€£¥] | 余额 \W{0,4} ) \s? \d'
  - kind: payment
    category: financial
    level: 2
    mention: true
    pattern: '^ (?: card\snumber | cvv | cvc | confirm\spayment | 银行卡号 | (?:请输入)?支付密码 | 确认支付 | 确认付款 ) \W{0,2} $'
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
      | (?: 微信号 | QQ号? | wechat\sid | account\sid | user\sid ) \s? [:：] \s? \w
  - kind: starred_email
    category: contacts
    level: 1
    pattern: '^ .{0,40}? \w [*•]{3,64} @ [\w.-]{3,80} $'
  - kind: account
    category: identity
    level: 1
    pattern: '^ (?: (?:my|your|edit)\s(?:account|profile) | (?:signed|logged)\sin\sas .{1,80} | 个人(?:资料|信息|中心) | 昵称 \W? | 我的账[号户] ) $'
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
      | (?:message|msg)_(?:text|body|content|preview) | (?:conversation|swipeable)?_?snippet | single_msg_tv
      | (?:conversation|chat)_(?:item_)?(?:body|summary|content) | chat_item_content_layout
  - kind: permission_prompt
    category: tracking
    level: 2
    mention: true
    pattern: 'permission_message'
  - kind: account_id
    category: identity
    level: 2
    pattern: '(?:\w{1,20}_)? (?:user|account|contact) (?:_\w{1,20})? _id'
  - kind: display_name
    category: identity
    level: 1
    pattern: '(?:\w{1,20}_)? (?:user|nick|display|account|profile|contact|cliv) _?name (?:_textview)?'

# The package and activity.
activities:
  - {kind: settings, category: identity, level: 1, pattern: '\.settings\b'}
  - {kind: profile, category: identity, level: 1, pattern: '/ \S{0,200} (?:profile|account)'}
  - {kind: notes, category: messages, level: 1, pattern: '\.(?:notes?|keep|notepad)\b'}
  - {kind: conversation, category: messages, level: 2, pattern: '/ \S{0,200} (?:conversation|chatting|chat)(?:ui|activity)'}
  - {kind: payment, category: financial, level: 2, pattern: '/ \S{0,200} (?:payment|cashier|wallet)'}

# Signs that are nothing alone, and say how to take the rest of a screen. Those that end in `_app` are looked for in
# the package and activity.
cues:
  company_line: |
    (?: \+?1 [\s-]? )? [(]? 8(?:00|33|44|55|66|77|88) \W{0,2} \d{3} \W? \d{4} $ | (?: 400 | 0800 | 080[58] | 03[034]\d ) [\d\s-]{6,9} $
    | (?: support|info|help|contact|sales|service|kefu|feedback|press|privacy|legal|care|no-?reply ) @
  # A page about a place or a company, whose addresses and numbers are all its own.
  place: |
    \b(?: (?:opening|store|business|lobby|office)\shours | open\s(?:now|until|daily|24) | (?:opens|closes)\s(?:at|soon|\d)
    | contact\sus | head\soffice | headquarters | branch | box\soffice | reviews | (?:call|visit|find)\s(?:us|store|the\sstore)
    | reserv(?:e\sa\stable|ations) | app\ssupport | developer\scontact | about\sthe\sdeveloper )\b
    | ^ (?: hours | (?:get\s)?directions | about\sus ) $ | \b mon(?:day)? \s? (?:-|to) \s? (?:fri|sat|sun)
    | 营业(?:时间|中) | (?:商家|门店|店铺|网点|医院|景区|公司|办理|办公)(?:地址|电话|信息|地点|时间) | 咨询电话 | 联系我们 | 人均 | 开放时间
    | 到这去 | 医院介绍 | 来院 | 景区 | 门票 | 入园
  # The label of one number that is no person's. It says nothing of the rest of the page.
  impersonal: |
    ^ (?! 联系客服 $ ) .{0,30} (?: \b(?: customer\s(?:service|support|care) | hotline | helpline | front\sdesk )\b | 客服 | 热线
    | \b(?: item|order|model|part|tracking|ref(?:erence)?|serial ) \s? (?: no\b|number|\#) | (?:订单|快递|商品|受理|运)(?:编?号|单号) )
  personal: |
    \b(?: (?:deliver(?:y|ing)?|ship(?:ping)?|billing|send|sent) \s (?:to|address) | my\s(?:address|number|phone) | home\saddress
    | your\s(?:address|number|phone|e-?mail|driver|trip|order) | (?:order|booking)\s(?:details|summary) | emergency\scontact )\b
    | ^ (?: pick-?up | drop-?off | patient | mobile ) :? $ | @ (?: gmail|outlook|hotmail|yahoo|icloud|proton(?:mail)?|qq|163|126|foxmail ) [.]
    | 收货 | 收件 | 寄件 | 住址 | 我的地址 | 乘车人 | 就诊人 | 紧急联系人 | 入住人 | 配送(?:地址|信息) | 订单详情
  time: |
    ^ (?: (?: (?:seen|sent|read|delivered|today|yesterday|now|just\snow|at|[ap]\.?m\.?|ago|min(?:ute)?s?|hours?|days?
    | (?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)? | \d{1,2}\s?(?:m|h|d|min)\sago
    | (?:\d{1,2}\s)? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6} (?:\s\d{1,2})? ) \b
    | \d{1,2}:\d\d | \d{1,4}[/-]\d{1,2}(?:[/-]\d{1,4})? | 刚刚 | [今昨前]天 | [上下中]午 | 晚上 | 凌晨 | (?:周|星期)[一二三四五六日天]
    | \d{1,2}(?:分钟|小时|天)前 | (?:\d{4}年)? \d{1,2}月 (?:\d{1,2}日)? ) [\s,·•]{0,3} ){1,5} $
  receipt: '^ (?: delivered | seen | read | typing\W{0,3} | \W?[已未]读\W? ) $ | \b(?: received | sent ) \s at \s \d | \bunread\b ,'
  send: '^ (?: send (?:\s(?:message|sms|mms|text))? | 发送 | 按住\s?说话 ) $'
  reply: '^ (?: reply (?:\sall)? | (?:全部)?回复 | 按住\s?说话 | 切换到按住说话 ) $'
  login: '^ (?: user\s?name | (?:user|account|member|login)\s?(?:id|name) | 用户名 | [账帐]号 ) \W? $'
  for_everyone: |
    \b(?: add\sto\s(?:cart|basket|bag) | buy\snow | learn\smore | apply\snow | \d%\s?apr | \d\S{0,6}\sviews | out\sof\s5\sstars | min(?:ute)?\sread | sponsored
    | compare\splans | free\strial | no\sads | in\sstock | proceed\sto\scheckout | exchange\srates | \d\sstars | tickers | nasdaq )\b
    | 加入购物车 | 去结算 | 立即(?:购买|申请|抢) | 了解(?:详情|更多) | 科普 | 阅读\s?\d | 年化利率 | 已售 | 月售 | 广告
  search: '\bsearch\b | \bfind\b | 搜索 | 查找'
  settings: '^ (?:\w+\s)? (?:settings|设置) $'
  # Pages on which chatty text is not a private message.
  discussion: |
    \b(?: reviews? | comments? | \d\S{0,6}\s(?:likes|views|replies|upvotes|followers) | subscribe ) \b | 评[论价] | 点赞 | 弹幕
  "yes": '^ (?: allow | accept | (?:i\s)?agree | ok | enable | turn\son | continue | yes | grant | while\susing | only\sthis ) \b .{0,24} $ | ^ .{0,5} (?<!不) (?: 允许|同意|开启|授权|接受|去设置|确定 ) .{0,6} $'
  "no": '^ (?: deny | don.t | do\snot | no(?=$|\W+thank) | not\snow | decline | reject | skip | cancel | (?:maybe\s)?later | block | ask\sapp ) \b .{0,24} $ | ^ (?: 拒绝|不|暂不|取消|禁止|以后|下次|跳过|仅 ) .{0,8} $'
  messages_app: |
    messag | [.]mms | \bsms | chat | (?<!daily)mail | whatsapp | telegram | securesms | [.]orca | discord | slack | [.]teams | outlook | skype
    | viber | naver[.]line | kakao[.]talk | android[.]gm\b | tencent[.](?:mm|mobileqq|wework|tim) | rimet | [.]lark | [.]im\b | conversation
  financial_app: 'bank | wallet | pay | venmo | [.]cash | revolut | budget | expense | invest | icbc | [.]ccb | [.]cmb'
  health_app: 'health | fitness | fitbit | clinic | medic | hospital | patient | mychart | pharma | period'
  credentials_app: 'authenticator | authy | password | vault | keychain | bitwarden'
  contacts_app: 'contacts | dialer | incallui'
  calculator_app: 'calculator'
  location_app: 'ubercab | lyft | didi | taxi'
