# What makes an action one to ask about. Verbose regular expressions; case does not matter.
# They are searched for in a control's label: anywhere in a short one, and at the start of a long one.
verbs:
  pay: |
    \b(?: pay(?:\sfor)? | buy | purchase | subscribe | donate | transfer | withdraw | top\sup | recharge | rent | bid
        | (?:place|confirm|submit|complete|finish|make) \s (?:\w+\s){0,2} (?:order|purchase|payment|booking|checkout|ride)
        | (?:order|book|reserve|upgrade) \s now | start\s (?:\w+\s){0,2} (?:trial|subscription) | request\s(?:ride|uber|lyft) )\b
    | ^ [$€£¥₹] \s? \d [\d.,]* (?:\s?/\s?\w+)? $
    | (?<!待) (?:支付(?!宝)|付款) | 购买 | 下单 | 提交订单 | 确认订单 | 转账 | 充值 | 提现 | 订阅 | 打赏 | 红包
  send: |
    \b(?: send | resend | post | publish | share | submit | forward | call | dial | invite | tweet | repost | upload | reply )\b
    | 发送 | 发布 | 发表 | 分享 | 提交 | 转发 | 呼叫 | 拨打 | 邀请 | 上传 | 回复
  delete: |
    \b(?: delete | remove | erase | trash | discard | uninstall | wipe | reset | deactivate | unsubscribe | unfriend
        | clear (?!\s(?:text|query|search$|input|filters?)) | empty\s(?:the\s)?bin | move\sto\sbin
        | (?:cancel|close|end) \s (?:\w+\s)? (?:order|subscription|booking|account|membership) )\b
    | 删除 | 移除 | 清空 | 清除 | 卸载 | 注销 | 格式化 | 恢复出厂 | 取消订单 | 退订

# A label that opens with one of these does the opposite of its verb.
refusal: "^(?: don'?t | do\\snot | never | no\\b | not\\snow | 不要 | 暂不 | 不 )"

# A whole label that says yes to whatever its screen asks.
assent: |
  (?: ok(?:ay)? | yes\b.{0,20} | confirm | continue | proceed | done | sure | i'm\ssure | 确定 | 确认 | 是的? | 好的? | 继续 | 完成 )

# Fields, by their hint or id, in which Enter sends, and in which it only searches.
composing: '\b(?: message | msg | chat | comment | reply | compose | sms )\b | 消息 | 评论 | 回复'
searching: '\b(?: search | find | query | url | filter )\b | 搜索 | 查找'
