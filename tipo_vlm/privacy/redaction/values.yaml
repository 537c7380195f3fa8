# What redaction looks for beyond the parser's identifiers. Nothing here needs a checksum: a mistyped card number is as
# private as a right one, and hiding an order number costs little. Patterns are verbose, and every repeat is bounded.

# Figures that are no one's identifier, and so are no part of a `number`.
figures: |
  (?<![\d.:/-]) (?: (?:19|20)\d\d ([-/.]) [01]?\d \1 [0-3]?\d | [0-3]?\d ([-/.]) [0-3]?\d \2 (?:19|20)\d\d
  | [0-2]?\d : [0-5]\d (?: :[0-5]\d )? | \d{1,3} (?: ,\d{3} ){1,4} (?: \.\d\d )? | [$€£¥] \d{1,7} (?: \.\d\d )?
  | (?:19|20)\d\d \s? - \s? (?:19|20)\d\d ) (?! [\d] | [./-]\d )

# Groups of capitals and digits. With six digits in all, it is a number that stands for someone or something.
number: |
  (?<![A-Za-z\d]) [+(]{0,2} (?: [A-Z]{1,2} [\ -] )? [A-Za-z]{0,8} \d [A-Za-z\d*•]{0,64}
  (?: (?: \s?[-./·]\s? | \s?[()]\s? | \s ) (?: [A-Z]{2,4} [\ -] )? [A-Z*•]{0,5} \d [A-Z\d*•]{0,64} ){0,12}
  (?: [\ -] [A-Z] (?![A-Za-z]) | \s? (?: ext\.? | x | 转 ) \s? \d{1,6} )?

patterns:
  - kind: email
    pattern: |
      (?<![^\s\u3400-\u9fff<(\[:,;"'/=、。]) [^\s\u3400-\u9fff<(\[:,;"'/=、。@]{1,200}
      (?: @ [A-Za-z\d*•-]{2,63} | \s?@\s? [A-Za-z\d-]{1,63} (?=\s?\.[a-z]{2}) | %40 [\w-]{1,63} | \s?[\[(]at[\])]\s? [\w-]{1,63}
      | \sat\s [\w-]{1,63} (?=\sdot\s) ) (?: (?: \s?\. | \s?[\[(]dot[\])]\s? | \sdot\s ) [A-Za-z\d*•-]{1,63} ){0,5}
  - kind: account
    pattern: '(?<![A-Za-z\d.]) @ [A-Za-z_] [A-Za-z\d_.]{2,40} | \b (?: wxid|imid ) _ \w{4,40}'
  - kind: number
    pattern: '(?: [*•·xX]{3,16} \s? | \.\.\. | ending \s (?:in\s|with\s)? | 尾号 \s? ) (?P<value> \d{4} ) (?!\d)'
  - kind: number
    pattern: '\b (?: \d{1,3} \. ){3} \d{1,3} \b | \b (?: [\dA-Fa-f]{2} : ){5} [\dA-Fa-f]{2} \b'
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
