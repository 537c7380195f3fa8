# What redaction looks for beyond the parser's identifiers. Nothing here needs a checksum: a mistyped card number is as
# private as a right one, and hiding an order number costs little. Patterns are verbose, and every repeat is bounded.

# Figures that are no one's identifier, and so are no part of a `number`.
figures: |
  (?<![\d.:/-]) (?: (?:19|20)\d\d ([-/.]) [01]?\d \1 [0-3]?\d | [0-3]?\d ([-/.]) [0-3]?\d \2 (?:19|20)\d\d
  | [0-3]?\d / [0-3]?\d / \d\d
  | [0-2]?\d : [0-5]\d (?: :[0-5]\d )? | \d{1,3} (?: ,\d{3} ){1,4} (?: \.\d\d )? | [$€£¥] \d{1,7} (?: \.\d\d )?
  | (?:19|20)\d\d \s? - \s? (?:19|20)\d\d ) (?! [\d] | [./-]\d )

# Groups of capitals and digits. With six digits in all, it is a number that stands for someone or something.
number: |
  (?<![A-Za-z\d]) [+(]{0,2} (?: [A-Z]{1,2} [\ -] )? [A-Za-z]{0,40} \d [A-Za-z\d*•]{0,64}
  (?: (?: \s?[-./·_—]\s? | \s?[()]\s? | \s ) (?: [A-Z]{2,4} [\ -] )? [A-Z*•]{0,5} \d [A-Z\d*•]{0,64} ){0,12}
  (?: (?: [\ -] [A-Z] | x ) (?![A-Za-z\d]) | \s? (?: ext\.? | x | 转 ) \s? \d{1,6} )?

patterns:
  - kind: email
    pattern: |
      (?<![^\s\u3400-\u9fff<(\[:,;"'/=、。]) [^\s\u3400-\u9fff<(\[:,;"'/=、。@]{1,200}
      (?: @ [A-Za-z\d*•-]{2,63} | \s?@\s? [A-Za-z\d-]{1,63} (?=\s?\.[a-z]{2}) | %40 [\w-]{1,63} | \s?[\[(]at[\])]\s? [\w-]{1,63}
      | \sat\s [\w-]{1,63} (?=\sdot\s) ) (?: (?: \s?\. | \s?[\[(]dot[\])]\s? | \sdot\s ) [A-Za-z\d*•-]{1,63} ){0,5}
  - kind: email
    pattern: '(?<![\w.+-]) [\w.+-]{1,64} @ (?= [A-Za-z\d.-]{0,63} [^\W\x00-\x7f] ) [\w-]{1,63} (?: \. [A-Za-z]{2,24} ){1,3}'
  - kind: account
    pattern: '(?i: 微信号? | QQ号? | \bwx | \bwechat(?:\sid)? ) \s? [:是]? \s? (?P<value> [A-Za-z] [A-Za-z]{0,19} [\d_] [A-Za-z\d_-]{2,19} )'
  - kind: secret
    pattern: |
      (?<![\w-]) [a-z]{2,8} [_-] (?= [\w-]{0,80} [A-Z]{3} ) (?= [\w-]{0,80} [A-Za-z\d]{20} ) [A-Za-z\d_-]{20,400}
  - kind: secret
    pattern: |
      (?: (?i: \b pass(?:word|code|phrase) (?:\sis)? ) | 密码[是为]? ) :? \s? ['"“‘] (?P<value> [^'"”’]{1,200} ) ['"”’]
  - kind: account
    pattern: '(?<![A-Za-z\d.]) @ [A-Za-z_] [A-Za-z\d_.]{2,40} | \b (?: wxid|imid ) _ \w{4,40}'
  - kind: number
    pattern: '(?: [*•·xX]{3,16} \s? | \.\.\. | ending \s (?:in\s|with\s)? | 尾号 \s? ) (?P<value> \d{4} ) (?!\d)'
  - kind: number
    pattern: '\b (?: \d{1,3} \. ){3} \d{1,3} \b | \b (?: [\dA-Fa-f]{2} : ){5} [\dA-Fa-f]{2} \b'
  - kind: number
    pattern: '(?<![\d,]) (?: \d , \s? ){6,24} \d | [零〇一幺二三四五六七八九]{7,24}'
  - kind: number
    pattern: '(?i: \b(?: exp(?:ir[a-z]{1,5}|\.)? | valid\s(?:thru|until) ) | 有效期至? ) \W{0,3} (?:date\W{0,3})? (?P<value> [01]\d \s?/\s? (?:20)?\d\d ) (?![\d/])'
  - kind: secret
    pattern: |
      (?: (?i: \b (?: with|using|use|enter|type|try ) \s (?: the\s|my\s )? pass(?:word|code|phrase) ) \s
      (?! (?: and|or|to|for|in|on|of|that|from|is|was|again|reset|manager|field|you|I )\b ) | (?: 用|输入 ) 密码 \s? ) (?P<value> [!-~]{4,200} )
  - kind: secret
    pattern: |
      (?: (?i: \b pass(?:word|code|phrase) ) | 密码 | 口令 ) \s? : \s? (?! (?i: required|not|at|must|last )\b | 至少|未|已|必须|请 )
      (?P<value> [^\s,;。]{3,200} (?: \s (?! (?: and|then|to|for|or )\b ) [a-z]{2,12} \b ){0,5} )
  - kind: secret
    pattern: '(?i: \bcode ) \s? (?: is|: ) \s? (?P<value> \d{1,3} (?: [\s-] \d{1,3} ){1,7} )'
  - kind: birthday
    pattern: |
      (?i: \bborn\b | \bbirth | \bdob\b | 出生 | 生日 ) \D{0,16}?
      (?P<value> (?: [A-Z][a-z]{2,8}\.?\s )? \d{1,4} (?: [-/.,年月\ ]{1,2} \d{1,4} | (?:st|nd|rd|th)? \s [A-Z][a-z]{2,8} | st|nd|rd|th ){1,3} 日? )
  - kind: address
    pattern: |
      \b (?: [A-Z]{1,2}\d[A-Z\d]? \s \d[A-Z]{2} | [A-Z]\d[A-Z] \s? \d[A-Z]\d | [A-Z]{2,3} \s \d{5} (?:-\d{4})? | P\.?O\.?\sBox\s\d{1,6} ) \b
  - kind: address
    pattern: |
      (?: \b (?: Flat|Apt\.?|Apartment|Unit|Suite ) \s [\dA-Z/]{1,6} ,? \s )? (?<![\d$.,:]) \d{1,6} [A-Z]? (?: [/-]\d{1,4} )? ,? \s
      (?: [A-Z\d][\w'.-]{0,20} \s ){1,4} (?: St(?:reet)?|Ave(?:nue)?|Road|Rd|Boulevard|Blvd|Lane|Ln|Dr(?:ive)?|Court|Ct|Way|Place|Terrace
      | Parkway|Highway|Close|Crescent|Circle|Gardens|Grove|Mews|Row|Trail|Square|Wharf|Yard|Parade|Esplanade ) \b
      (?: , \s (?: [A-Z][a-z]{1,20} (?: \s [A-Z][a-z]{1,20} ){0,2} | [A-Z]{2,3} \b ) ){0,3}
  - kind: secret
    pattern: |
      (?i: \b (?: pass(?:word|code|phrase) | pwd | secret | token | key | pin ) \s? (?: [:=] | \bis\b :? ) | (?: 密码|口令|密钥 ) \s? [:是为] )
      \s? (?! (?: required|incorrect|wrong|invalid|too|not|set|on|off|weak|strong|the|a|in|now|your|being )\b ) (?P<value> [!-~]{3,200} )
  - kind: secret
    pattern: '(?i: (?: recovery|seed|secret|backup ) \s (?: phrase|words ) | 助记词 ) \W{1,3} (?:is\s)? (?P<value> (?: [a-z]{3,10} \s ){3,23} [a-z]{3,10} )'

# In a text that holds one of these words, whatever looks like a code is one.
secret_words: |
  \b(?: pass(?:word|code|phrase|key)s? | pwd | pw | pin | codes? | otp | 2fa | token | keys? | secret | cv[vc]2? | combination | unlock
  | log\s?in | sign\s?in | wi-?fi | credentials? | bearer )(?![a-z]) | 码 | 口令 | [密秘]钥 | 令牌 | 登录 | 解锁 | 凭证
