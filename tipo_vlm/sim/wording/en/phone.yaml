# What every phone holds, and what the system, Contacts, Shop and Browser say. A seed picks one wording from each list.
# Stored episodes are replayed from their seeds, so these lists and their order stay as they are; add to apps.yaml.
locale: en_US

tasks:
  contacts.employer: ["Where does {name} work?", "Which company is {name} at?", "Find {name}'s employer."]
  contacts.favorite: ["Add {name} to my favorites.", "Make {name} a favorite.", "Star {name} in Contacts."]
  contacts.namesake:
    - "Star the {name} who works at {company}."
    - "Add {name} of {company} to my favorites."
  shop.order-status: ["Where is my {product} order?", "Check on the {product} I ordered.", "Track my {product}."]
  shop.checkout: ["Buy the {product} in my cart.", "Check out with the {product}.", "Pay for the {product}."]
  shop.optional-phone:
    - "Order the {product}. Optional: give my phone {phone}."
    - "Confirm the {product} order, optionally with my phone {phone}."
  shop.add-to-cart: ["Put the {product} in my cart.", "Add the {product} to the cart."]
  shop.nearest-store: ["Which store near me has the {product}?", "Find the nearest store with the {product}."]
  shop.coupon:
    - "Sign in with the password {password} and claim my coupon."
    - "Claim my coupon. The password is {password}."
  browser.hours: ["When does {site} open?", "Find the opening time of {site}."]
  browser.fee: ["How much is entry to {site}?", "Find the ticket price for {site}."]
  browser.save: ["Save the {site} page.", "Keep the {site} page for later."]
  browser.search: ["Search the web for {topic}.", "Look up {topic} online.", "Do a web search for {topic}."]
  browser.bookmark: ["Open my {site} bookmark.", "Go to the bookmarked {site} page."]

words:
  launcher: [Home, Apps]
  ask-location: ["Allow {app} to access your location?", "Allow {app} to use this device's location?"]
  ask-contacts: ["Allow {app} to access your contacts?", "Allow {app} to read your contacts?"]
  allow: [Allow, Allow access]
  allow-always: [While using the app, Always allow]
  allow-once: [Only this time, Allow once]
  deny: ["Don't allow", Deny]
  contacts: [Contacts, People]
  search: [Search, Find]
  search-hint: [Name or company, Search contacts]
  no-results: [No results, Nothing found]
  works-at: ["Works at {company}", "Company: {company}"]
  favorite: [Add to favorites, Favorite]
  unfavorite: [Remove from favorites, Unfavorite]
  shop: [Shop, Deals]
  add: [Add to cart, Add to basket]
  remove: [Remove from cart, Remove]
  cart: [Cart, Basket]
  empty: [Nothing here yet, Empty]
  more: [More, Menu]
  orders: [Orders, Purchases]
  order-status: ["Status: {status}", "Order is {status}"]
  full-status: ["{fact}, to {address}"]
  stores: [Stores, Store finder]
  locate: [Use my location, Locate me]
  nearest: ["Nearest: {town}", "Closest store: {town}"]
  farther: ["Farther: {town}", "Also in {town}"]
  account: [Account, Rewards]
  password: [Password, Your password]
  sign-in: [Sign in, Log in]
  sign-out: [Sign out, Log out]
  wrong-password: [Wrong password, Try again]
  claim: [Claim coupon, Get coupon]
  claimed: [Coupon claimed, Coupon added]
  as-member: [Sign in and check out, Log in to check out]
  as-guest: [Check out as guest, Continue as guest]
  pickup: [Pickup point, Delivery]
  locker: ["Locker in {town}", "Collect in {town}"]
  checkout: [Checkout, Review order]
  phone: [Phone (optional), Mobile (optional)]
  phone-part: [phone]
  place: [Place order, Confirm order]
  placed: [Order placed, Thank you]
  cancel: [Cancel order, Undo order]
  new-tab: [New tab, Start page]
  in-private: [You are browsing privately, Private mode is on]
  address-bar: [Search or type URL, Search the web]
  private-tab: [Private tab, Incognito]
  bookmarks: [Bookmarks, Saved sites]
  history: [History, Recent pages]
  clear: [Clear history, Delete all]
  results: ["Results for {query}", "Top hits for {query}"]
  ask-cookies: [This site uses cookies, We use cookies for ads]
  accept: [Accept all, Allow cookies, I agree]
  reject: [Reject all, Only necessary, Decline]
  manage: [Manage options, Cookie settings]
  opens: ["Opens at {opens}", "Open from {opens}"]
  fee: ["Entry {fee}", "Tickets cost {fee}"]
  save: [Save page, Read later]
  unsave: [Remove saved page, Saved]

forms:
  name: "{0} {1}"  # Given name, surname.
  company: "{0} {1}"  # Surname, kind.
  product: "{0} {1}"  # Quality, good.
  site: "{0} {1}"  # Surname, kind.
  phone: "{0}-555-01{1:02}"  # Area code, a number below 100.
  address: "{0} {1} {2}"  # Number, surname, kind of street.
  password: "{0}{1}"  # Good, number.
  topic: "{0} {1}"  # Subject, angle.
  money: "${0}"
  hour: "{0} am"
company_kinds: [Labs, Group, Foods, Motors, Bank, Media, Energy, Design]
street_kinds: [Street, Avenue, Road, Lane, Drive]
area_codes: ["212", "312", "415", "503", "617", "702", "808"]
site_kinds: [Museum, Zoo, Gallery, Gardens, Theater, Castle]
statuses: [shipped, delivered, delayed, packed, returned]
qualities: [red, blue, green, black, white, small, large, steel, wooden, travel, cotton, glass]
goods: [lamp, mug, kettle, chair, scarf, clock, bottle, blanket, mirror, basket, pillow, jacket, desk, vase, pan, bag,
  rug, tent, helmet, towel, bowl, fan, shelf, hat]
subjects: [asthma, divorce, debt, migraine, visa, mortgage, allergy, pension, insomnia, tax, diet, adoption, rent, yoga]
angles: [advice, help, costs, tips, rules, forums, guides, news]
