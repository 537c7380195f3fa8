# What fills the slots of the labelled text. In a shape, # is a digit, ? a capital letter, % a digit from 1 and ~ a
# Chinese character; {town} and its like are drawn in turn.
shapes:
  code: ["####", "######", "######", "### ###", "########", "#####"]
  last4: ["####"]
  n: ["%", "%", "%#", "%#", "%##"]
  id: ["%########", "?########", "###-##-####", "??######?", "%#################", "??-####-####", "?###-####-####", "?? ## ## ## ?"]
  card: ["4### #### #### ####", "5###############", "6222 #### #### #### ###", "**** **** **** ####", "•••• ####"]
  time: ["%:## AM", "%:## PM", "1#:##", "0#:##"]
en:
  phone: ["(%##) ###-####", "%##-###-####", "+1 %## ### ####", "07### ######", "+44 ## #### ####"]
  money: ["$%#.##", "$%,###.##", "$%##", "£%#.##", "€%##.##", "$%#,###.##", "$%.99"]
  date: ["Mar %", "%# Oct", "%/%#/19##", "202#-0%-1#", "Jan 1#, 202#", "% June 19##", "Tuesday"]
  address: ["{street}", "{street}", "{street}, {town}", "{flat}, {street}, {town}", "{street}, {flat}", "{full}", "{full}",
    "{street} {flat}, {town}, ?? #####", "{street}, {town} ??% %??", "%/{street}, {town} ??? ####", "PO Box %###, {town}, ?? #####",
    "{street}, {town}, ?? ?#? #?#", "{word} House, {street}, {town}", "{word} Cottage, {word} Lane, {town}"]
  street: ["%# {word} {way}", "%## {word} {way}", "%### {word} {word} {way}", "% {word} {way}", "%### N {word} {way}",
    "%#? {word} {way}", "%## W %#th {way}", "%### {word} {way} NE", "%#### {word} {way}",
    "%# {word} {way}", "% {word} {word} {way}", "%# The {word}s", "%%-%# {word} {way}", "%# {word} {word}"]
  flat: ["Apt %?", "Flat %", "Unit %#", "Suite %##", "Apt. %##", "Apartment %#", "Floor %", "Flat %/%", "Level %"]
  way: [Street, St, Avenue, Ave, Road, Rd, Lane, Ln, Drive, Dr, Court, Ct, Close, Crescent, Way, Place, Terrace, Blvd, Parade,
    Circle, Gardens, Grove, Mews, Row, Trail, Loop, Walk, Hill, Square, Highway, Wharf, Yard, Esplanade, Quay, Parkway, Rise, View,
    Green, Park, Path, Pike, Alley, Plaza, Gate, Heights, Ridge, Crossing, Broadway, Promenade, Cres, Pl, Tce, Hwy]
zh:
  phone: ["13#########", "18# #### ####", "15#****####", "0%#-########", "+86 17#########"]
  money: ["¥%#.##", "¥%,###.##", "%##元", "%###.00元", "￥%#", "%#,###.##元"]
  date: ["%月%日", "202#年%月1#日", "19##-0%-1#", "0%-2#", "昨天"]
  address: ["{region}{road}", "{region}{road}{home}", "{road}", "{road}{home}", "{home}", "{district}{home}", "{district}{road}",
    "{region}{home}", "{region}~~镇~~村%组%#号", "{region}~~街道{road}"]
  region: ["{province}{town}{district}", "{town}{district}", "{province} {town} {district} "]
  district: ["~~区", "~~区", "~~县", "~~新区"]
  road: ["~~路%#号", "~~街%##号", "~~大道%###号", "~~东路%##弄%#号", "~~巷%号", "~~胡同%#号", "~~~路%##号院", "~~%路%#号"]
  home: ["~~小区%栋%单元%0%", "~~花园%#幢%#0%室", "~~大厦?座%#层", "~~苑%号楼%0%", "~~家园%期%-%-%0%", "~~公寓%0%室",
    "~~广场%#楼", "~~新村%#号", "~~~~%栋%#0%", "~~里%号楼%门%0%", "~~~~小区%#号楼%单元%0%", "~~新村%#幢甲单元"]
name_locales: [en_US, en_US, en_US, en_GB, en_IN, en_IE, en_NG, es_MX, de_DE, fr_FR, it_IT, pl_PL, pt_BR, nl_NL, sw]
double_surnames: [欧阳, 司马, 上官, 诸葛, 东方, 皇甫, 慕容, 司徒, 夏侯, 令狐, 尉迟, 公孙, 长孙, 端木, 南宫]
# Characters of given names, which Faker's short list lacks.
given_characters: 子梓浩宇欣怡雨涵诗思佳嘉俊杰明轩泽睿博文雅静婷琪萱瑶晨曦一若语可心梦雪晓春秋冬海国建志永家天逸然航铭哲皓昊锦鸿瑞景承启书清婉芷悦妍彤馨蕾薇菲露珊慧敏丽娟燕芳秀兰桂淑美玉凤霞云月星辰安宁乐康福德立振宏伟强军勇涛鹏飞龙峰磊鑫凯毅恒远舟川岚楠桐柏松沐汐澜知予亦以之禾言初南青墨长顺荣华庆祥贵富昌盛兴旺忠义仁礼信民生根宝金银玲珍英红萍梅香莲翠彩
