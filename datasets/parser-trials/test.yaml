# Model-written and model-labelled screens of invented apps; all values are made up.
- package: "net.example.dialtone"
  language: "en"
  screens:
    - level: 2
      title: "Recents"
      widgets:
        - {row: "(617) 555-0128", detail: "Missed · Boston, MA", private: "contacts"}
        - {row: "Grandma Jo", detail: "Home 413-555-0191 · Yesterday", private: "contacts"}
        - {row: "857-555-0104", detail: "Outgoing · 6 min", private: "contacts"}
        - {button: "Keypad"}
    - level: 2
      title: "Felix Marchetti"
      widgets:
        - {text: "Saturday 8:15 PM"}
        - {text: "You left your scarf at ours", private: "messages"}
        - {text: "ha I knew it. I'll swing by tmrw", private: "messages"}
        - {text: "Bring the tupperware back too pls", private: "messages"}
        - {text: "Delivered"}
        - {field: "Text message", value: ""}
    - level: 2
      title: "72904"
      widgets:
        - {text: "Your Finchpay verification code is 209377. We will never call to ask for it.", private: "credentials"}
        - {text: "Now"}
        - {text: "Sender can't accept replies"}
        - {button: "Copy code"}
    - level: 2
      title: "Voicemail"
      widgets:
        - {text: "Bayside Dental · 0:34"}
        - {text: "Hi Noor, it's Kim at the front desk, just checking whether you can come in an hour earlier.", private: "messages"}
        - {button: "Play"}
        - {button: "Call back"}
    - level: 2
      title: "Imani Brooks"
      widgets:
        - {row: "781.555.0163", detail: "Work", private: "contacts"}
        - {row: "imani.b@example.org", detail: "Personal", private: "contacts"}
        - {row: "14 Winthrop Rd, Brookline, MA 02445", detail: "Home", private: "location"}
        - {row: "June 2, 1985", detail: "Birthday", private: "identity"}
        - {button: "Edit"}
    - level: 2
      title: "Allow Dialtone to send and view SMS messages?"
      dialog: true
      widgets:
        - {button: "Allow"}
        - {button: "Don't allow"}
        - {button: "Learn why"}
    - level: 2
      title: "Conversations"
      widgets:
        - {row: "Coach Dan", detail: "Practice is moved to the gym tonight", private: "messages"}
        - {row: "Leila", detail: "I can't believe she said that", private: "messages"}
        - {row: "Auntie Rose", detail: "You: Happy birthday!! Love you", private: "messages"}
        - {button: "Start chat"}
    - level: 1
      title: "Call settings"
      widgets:
        - {row: "Caller ID & spam"}
        - {row: "Blocked numbers"}
        - {row: "Change voicemail PIN"}
        - {row: "Sounds and vibration"}
    - level: 0
      title: "Keypad"
      widgets:
        - {field: "Enter a number", value: ""}
        - {button: "7 PQRS"}
        - {button: "8 TUV"}
        - {button: "9 WXYZ"}
        - {button: "*"}
        - {button: "0 +"}
        - {button: "#"}
        - {button: "Call"}
    - level: 0
      title: "Nearby businesses"
      widgets:
        - {row: "Sal's Hardware", detail: "(617) 555-0110 · Open until 7"}
        - {row: "Beacon Dry Cleaners", detail: "(617) 555-0152 · Closed"}
        - {text: "Listings come from a public directory."}
    - level: 0
      title: "International rates"
      widgets:
        - {row: "Canada", detail: "$0.01/min"}
        - {row: "India", detail: "$0.03/min"}
        - {row: "Nigeria", detail: "$0.12/min"}
        - {field: "Search countries", value: ""}
- package: "com.example.finchpay"
  language: "en"
  screens:
    - level: 2
      title: "Home"
      widgets:
        - {text: "Finch balance"}
        - {text: "$382.14", private: "financial"}
        - {row: "Theo paid you", detail: "+ $22.00 · pizza night", private: "financial"}
        - {row: "You paid Harriet", detail: "- $640.00 · Jan rent", private: "financial"}
        - {button: "Pay or request"}
    - level: 2
      title: "Direct deposit"
      widgets:
        - {text: "Give these details to your employer."}
        - {row: "Routing number", detail: "123456780", private: "financial"}
        - {row: "Account number", detail: "8840 1277 3062", private: "financial"}
        - {button: "Get prefilled form"}
    - level: 2
      title: "Wallet"
      widgets:
        - {row: "Summit Credit Union", detail: "Checking ··7718", private: "financial"}
        - {row: "Visa Debit", detail: "•••• 0341, expires 11/28", private: "financial"}
        - {button: "Link a bank or card"}
    - level: 2
      title: "Enter your PIN"
      dialog: true
      widgets:
        - {text: "Required to cash out"}
        - {password: "4-digit PIN", value: ""}
        - {button: "Cancel"}
    - level: 2
      title: "Investing"
      widgets:
        - {text: "$6,904.51", private: "financial"}
        - {text: "+$48.20 (0.70%) today", private: "financial"}
        - {row: "Total Market ETF", detail: "14.2 shares", private: "financial"}
        - {button: "Buy"}
        - {button: "Sell"}
    - level: 2
      title: "Send abroad"
      widgets:
        - {row: "Recipient", detail: "Ana Ferreira"}
        - {row: "IBAN", detail: "PT50 0002 0123 1234 5678 9015 4", private: "financial"}
        - {row: "They receive", detail: "€276.40", private: "financial"}
        - {button: "Confirm and send"}
    - level: 2
      title: "Tax information"
      widgets:
        - {row: "Legal name", detail: "Miles T. Osei"}
        - {row: "Taxpayer ID", detail: "***-**-6204", private: "identity"}
        - {row: "Mailing address", detail: "3310 Canal St Apt 5, New Orleans, LA", private: "location"}
        - {button: "Download 1099-K"}
    - level: 1
      title: "Me"
      widgets:
        - {text: "Miles Osei"}
        - {text: "@miles-osei"}
        - {row: "Notifications"}
        - {row: "Payment methods"}
        - {row: "Privacy"}
    - level: 0
      title: "Meet the Finch card"
      widgets:
        - {text: "Earn 3% cash back on groceries"}
        - {text: "No annual fee. Variable APR 19.24%–29.24%."}
        - {text: "Get a $150 bonus after you spend $500."}
        - {button: "See terms"}
    - level: 0
      title: "Fees"
      widgets:
        - {row: "Standard transfer", detail: "Free"}
        - {row: "Instant transfer", detail: "1.75%, minimum $0.25"}
        - {row: "Out-of-network ATM", detail: "$2.50"}
    - level: 0
      title: "Markets"
      widgets:
        - {row: "Bitcoin", detail: "$71,208.33"}
        - {row: "Tech 100 index", detail: "19,844.10 (-0.3%)"}
        - {row: "Crude oil", detail: "$76.02"}
        - {text: "Quotes delayed 15 minutes"}
- package: "com.example.pillbox"
  language: "en"
  screens:
    - level: 2
      title: "Your prescriptions"
      widgets:
        - {row: "Levothyroxine 75 mcg", detail: "Rx 6620183 · 2 refills left", private: "health"}
        - {row: "Atorvastatin 20 mg", detail: "Ready for pickup", private: "health"}
        - {row: "Valacyclovir 1 g", detail: "Waiting on prescriber", private: "health"}
        - {button: "Refill selected"}
    - level: 2
      title: "Health profile"
      widgets:
        - {row: "Allergies", detail: "Sulfa drugs, shellfish", private: "health"}
        - {row: "Conditions", detail: "Hypothyroidism, migraine", private: "health"}
        - {row: "Pregnant or nursing", detail: "No", private: "health"}
        - {button: "Update"}
    - level: 2
      title: "Find your record"
      widgets:
        - {field: "Last name", value: "Abernathy"}
        - {field: "Birth date", value: "10/04/1957", private: "identity"}
        - {field: "Medicare number", value: "1EG4-TE5-MK73", private: "identity"}
        - {button: "Look up"}
    - level: 2
      title: "Delivery details"
      widgets:
        - {text: "We'll bring it to"}
        - {text: "52 Orchard Hill Rd, Dayton, OH 45419", private: "location"}
        - {row: "Text updates to", detail: "937-555-0139", private: "contacts"}
        - {field: "Instructions for the courier", value: ""}
        - {button: "Schedule delivery"}
    - level: 2
      title: "Ask a pharmacist"
      widgets:
        - {text: "I've been dizzy since starting the new blood thinner.", private: "health"}
        - {text: "Thanks for telling us. What time do you usually take it?", private: "messages"}
        - {text: "Raj, PharmD · 11:26 AM"}
        - {field: "Your question", value: ""}
    - level: 2
      title: "My readings"
      widgets:
        - {row: "This morning", detail: "142/91 mmHg", private: "health"}
        - {row: "Sunday", detail: "136/88 mmHg", private: "health"}
        - {row: "Fasting glucose", detail: "118 mg/dL", private: "health"}
        - {button: "Add reading"}
    - level: 1
      title: "Account"
      widgets:
        - {text: "Welcome back, Lois"}
        - {row: "Family members"}
        - {row: "Saved addresses"}
        - {row: "Communication preferences"}
        - {button: "Sign out"}
    - level: 1
      title: "Basket"
      widgets:
        - {row: "Cotton swabs, 500 ct", detail: "$3.79"}
        - {row: "Hand cream", detail: "$6.49"}
        - {row: "Estimated total", detail: "$10.28"}
        - {button: "Check out"}
    - level: 0
      title: "Ibuprofen 200 mg, 100 tablets"
      widgets:
        - {text: "$8.99"}
        - {text: "Relieves headache, toothache and minor arthritis pain."}
        - {text: "Adults: 1 tablet every 4 to 6 hours. Ask a doctor if you have kidney disease."}
        - {button: "Add to basket"}
    - level: 0
      title: "Store #2087"
      widgets:
        - {text: "1180 Wayne Ave, Dayton, OH 45410"}
        - {row: "Pharmacy", detail: "937-555-0101"}
        - {row: "Drive-thru", detail: "Open 24 hours"}
        - {button: "Get directions"}
    - level: 0
      title: "Cold or flu?"
      widgets:
        - {text: "Flu comes on suddenly, often with fever and body aches."}
        - {text: "The vaccine is recommended for everyone over 6 months old."}
        - {button: "Read more"}
- package: "org.example.waymark"
  language: "en"
  screens:
    - level: 2
      title: "Your timeline"
      widgets:
        - {text: "Tuesday, December 29"}
        - {row: "Left home, 730 Elmwood Ave", detail: "7:52 AM", private: "location"}
        - {row: "Riverside Counseling Center", detail: "9:00 AM – 9:55 AM", private: "location"}
        - {row: "The Copper Tap", detail: "6:20 PM – 9:05 PM", private: "location"}
        - {button: "Edit day"}
    - level: 2
      title: "You are here"
      widgets:
        - {text: "2261 W 32nd Ave, Denver", private: "location"}
        - {text: "39.7622° N, 105.0148° W", private: "location"}
        - {text: "Accurate to 16 ft"}
        - {button: "Share location"}
        - {button: "Save parking"}
    - level: 2
      title: "Family"
      widgets:
        - {row: "Ellie", detail: "At Northfield Middle School since 8:04", private: "location"}
        - {row: "Jon", detail: "Driving on I-25 near Exit 207", private: "location"}
        - {button: "Invite someone"}
    - level: 2
      title: "Use precise location?"
      dialog: true
      widgets:
        - {text: "Waymark needs it for turn-by-turn directions, even when the app is closed."}
        - {button: "Allow all the time"}
        - {button: "Keep approximate"}
    - level: 2
      title: "Directions"
      widgets:
        - {field: "Starting point", value: "Home (730 Elmwood Ave)", private: "location"}
        - {field: "Destination", value: "Union Station"}
        - {text: "18 min · 5.2 mi"}
        - {button: "Start"}
    - level: 2
      title: "Pay for parking"
      widgets:
        - {row: "Zone", detail: "4417"}
        - {row: "Vehicle", detail: "Subaru, plate BQX-J72", private: "identity"}
        - {row: "Charge", detail: "$6.50 to Discover 9914", private: "financial"}
        - {button: "Pay and start session"}
    - level: 1
      title: "Recent searches"
      widgets:
        - {row: "coffee"}
        - {row: "ev charging"}
        - {row: "dog friendly trails"}
        - {button: "Clear history"}
    - level: 1
      title: "Navigation options"
      widgets:
        - {row: "Avoid tolls", detail: "Off"}
        - {row: "Voice guidance", detail: "Alerts only"}
        - {row: "Show speed limits", detail: "On"}
    - level: 0
      title: "Museum of the Plains"
      widgets:
        - {text: "4.6 (3,902 reviews) · History museum"}
        - {text: "1450 Bannock St, Denver, CO 80204"}
        - {text: "(303) 555-0176"}
        - {text: "info@plainsmuseum.example.org"}
        - {button: "Website"}
    - level: 0
      title: "Route 15 timetable"
      widgets:
        - {row: "Colfax & Broadway", detail: "10:05, 10:20, 10:35"}
        - {row: "Colfax & York", detail: "10:14, 10:29, 10:44"}
        - {text: "Local fare $2.75"}
    - level: 0
      title: "Offline maps"
      widgets:
        - {row: "Colorado", detail: "412 MB"}
        - {row: "Utah", detail: "298 MB"}
        - {row: "Wyoming", detail: "167 MB"}
        - {button: "Download"}
- package: "com.example.crewdesk"
  language: "en"
  screens:
    - level: 2
      title: "Pay statement"
      widgets:
        - {text: "Dec 16 – Dec 31"}
        - {row: "Gross earnings", detail: "3,541.67", private: "financial"}
        - {row: "Federal withholding", detail: "402.18", private: "financial"}
        - {row: "Take-home", detail: "2,618.90", private: "financial"}
        - {button: "View W-2"}
    - level: 2
      title: "Direct message: Yuki Tanabe"
      widgets:
        - {text: "Between us, I'm interviewing somewhere else", private: "messages"}
        - {text: "oh wow. does Greg know?", private: "messages"}
        - {text: "3:47 PM"}
        - {text: "Not yet, please keep it quiet", private: "messages"}
        - {field: "Message Yuki", value: ""}
    - level: 2
      title: "Directory"
      widgets:
        - {row: "Alicia Moreno, Design", detail: "alicia.moreno@example.com", private: "contacts"}
        - {row: "Dev Patel, Finance", detail: "+1 646 555 0158", private: "contacts"}
        - {field: "Search people", value: ""}
    - level: 2
      title: "Single sign-on"
      widgets:
        - {text: "Signing in as"}
        - {text: "r.callahan@corp.example.com", private: "contacts"}
        - {password: "Network password", value: "Autumn#2026rc", private: "credentials"}
        - {button: "Continue"}
    - level: 2
      title: "Request leave"
      widgets:
        - {row: "Type", detail: "Medical leave"}
        - {field: "Note to HR", value: "Knee surgery on the 19th, six weeks of recovery", private: "health"}
        - {row: "Starts", detail: "Jan 18"}
        - {button: "Submit request"}
    - level: 2
      title: "Access token created"
      widgets:
        - {text: "Copy it now. You won't see it again."}
        - {text: "cdk_7Hq2mZr81LxVb40TnWe6Ys", private: "credentials"}
        - {button: "Copy"}
        - {button: "Done"}
    - level: 2
      title: "Work eligibility"
      widgets:
        - {row: "Document", detail: "Permanent resident card"}
        - {row: "USCIS number", detail: "A 204-881-736", private: "identity"}
        - {row: "Country of birth", detail: "Ireland", private: "identity"}
        - {button: "Replace document"}
    - level: 1
      title: "Set a status"
      widgets:
        - {text: "Rory Callahan"}
        - {field: "What's your status?", value: "Heads down"}
        - {row: "Pause notifications", detail: "1 hour"}
        - {button: "Save"}
    - level: 0
      title: "Company holidays"
      widgets:
        - {row: "Martin Luther King Jr. Day", detail: "Jan 18"}
        - {row: "Presidents' Day", detail: "Feb 15"}
        - {row: "Memorial Day", detail: "May 31"}
    - level: 0
      title: "Expense policy"
      widgets:
        - {text: "Meals are covered up to $65 a day when traveling."}
        - {text: "Attach a receipt for anything over $25."}
        - {text: "Never put card numbers in the notes box."}
        - {button: "Open handbook"}
    - level: 0
      title: "Ticket IT-48213"
      widgets:
        - {text: "Third floor printer jams on duplex jobs"}
        - {row: "Priority", detail: "Low"}
        - {row: "Status", detail: "In progress"}
        - {button: "Watch"}
- package: "com.example.forkful"
  language: "en"
  screens:
    - level: 2
      title: "Almost there"
      widgets:
        - {row: "Deliver to", detail: "19 Sycamore Pl, Unit 3B", private: "location"}
        - {row: "Contact", detail: "(919) 555-0185", private: "contacts"}
        - {row: "Total with tip", detail: "$38.62", private: "financial"}
        - {button: "Place order"}
    - level: 2
      title: "On its way"
      widgets:
        - {text: "Arriving in 8 minutes"}
        - {text: "Heading to 19 Sycamore Pl", private: "location"}
        - {row: "Drop-off note", detail: "Gate code is 2580#, leave on the mat", private: "credentials"}
        - {button: "Contact courier"}
    - level: 2
      title: "New payment method"
      widgets:
        - {field: "Name on card", value: "Tessa Lund"}
        - {field: "Number", value: "5555 5555 5555 4444", private: "financial"}
        - {field: "Expiry", value: "04/30", private: "financial"}
        - {password: "CVC", value: "602", private: "financial"}
        - {button: "Add"}
    - level: 2
      title: "Create your account"
      widgets:
        - {field: "First name", value: "Tessa"}
        - {field: "Email", value: "tessalund92@example.net", private: "contacts"}
        - {password: "Choose a password", value: ""}
        - {button: "Sign up"}
    - level: 2
      title: "Receipt"
      widgets:
        - {text: "Golden Lotus · Order F-883104"}
        - {row: "Charged to Visa 7265", detail: "$41.07", private: "financial"}
        - {row: "Refunded for missing item", detail: "$5.50", private: "financial"}
        - {button: "Get help"}
    - level: 2
      title: "We value your privacy"
      dialog: true
      widgets:
        - {text: "We and our 214 partners use cookies and device identifiers to personalize ads and measure them."}
        - {button: "Accept all"}
        - {button: "Reject all"}
        - {button: "Manage choices"}
    - level: 1
      title: "Your bag"
      widgets:
        - {row: "1 × Pad see ew", detail: "$14.00"}
        - {row: "2 × Spring rolls", detail: "$11.00"}
        - {button: "Add more items"}
        - {button: "Go to checkout"}
    - level: 0
      title: "Nonna's Kitchen"
      widgets:
        - {text: "Italian · $$ · 25–35 min"}
        - {text: "408 Glenwood Ave, Raleigh"}
        - {row: "Rigatoni alla vodka", detail: "$16.50"}
        - {row: "Tiramisu", detail: "$8.00 · Contains egg, dairy"}
    - level: 0
      title: "What diners say"
      widgets:
        - {row: "Marco D.", detail: "I came for my mom's birthday and we loved every dish."}
        - {row: "hungryinNC", detail: "Fries were cold. Two stars."}
        - {button: "Sort by newest"}
    - level: 0
      title: "Deals"
      widgets:
        - {text: "$10 off orders over $30"}
        - {text: "Use code WINTER10 through Jan 31"}
        - {button: "Browse restaurants"}
- package: "com.example.skyloom"
  language: "en"
  screens:
    - level: 2
      title: "Boarding pass"
      widgets:
        - {text: "HALVORSEN / INGRID"}
        - {text: "SL 482, Minneapolis to Seattle, Jan 6, seat 14C", private: "location"}
        - {row: "Confirmation code", detail: "K7PZQ4", private: "credentials"}
        - {row: "Known Traveler Number", detail: "TT1048Z72", private: "identity"}
        - {button: "Add to wallet"}
    - level: 2
      title: "Travel documents"
      widgets:
        - {field: "Passport no.", value: "A08315572", private: "identity"}
        - {field: "Issuing country", value: "United States"}
        - {field: "DOB", value: "27 AUG 1979", private: "identity"}
        - {button: "Save and check in"}
    - level: 2
      title: "Your stay"
      widgets:
        - {text: "Check-in is tomorrow at 3 PM"}
        - {row: "You're staying at", detail: "811 Queen Anne Ave N, Unit 6", private: "location"}
        - {row: "Lockbox", detail: "0719", private: "credentials"}
        - {row: "Host's cell", detail: "206-555-0122", private: "contacts"}
    - level: 2
      title: "Chat with Beatriz"
      widgets:
        - {text: "Our flight lands late, is 11pm okay?", private: "messages"}
        - {text: "No problem at all, I'll leave the porch light on.", private: "messages"}
        - {text: "Read 4:02 PM"}
        - {field: "Write to your host", value: ""}
    - level: 2
      title: "Complete booking"
      widgets:
        - {row: "Due today", detail: "USD 612.80", private: "financial"}
        - {row: "Card", detail: "Visa ending 5190", private: "financial"}
        - {row: "Send receipt to", detail: "ingrid.h@example.com", private: "contacts"}
        - {button: "Book now"}
    - level: 2
      title: "Skyloom would like to use your camera"
      dialog: true
      widgets:
        - {text: "Scan your passport to skip the typing."}
        - {button: "OK"}
        - {button: "No thanks"}
    - level: 1
      title: "Members save 10%"
      dialog: true
      widgets:
        - {text: "Log in or join free to see lower prices."}
        - {button: "Log in"}
        - {button: "Join"}
        - {button: "Maybe later"}
    - level: 0
      title: "Departing flights"
      widgets:
        - {row: "6:10 AM – 8:05 AM", detail: "Nonstop · $218"}
        - {row: "1:35 PM – 6:20 PM", detail: "1 stop · $164"}
        - {text: "Prices include taxes and fees."}
        - {button: "Filter"}
    - level: 0
      title: "Baggage allowance"
      widgets:
        - {row: "Carry-on", detail: "22 x 14 x 9 in"}
        - {row: "First checked bag", detail: "$35"}
        - {text: "Questions? Call 1-888-555-0143."}
    - level: 0
      title: "Entry requirements: Japan"
      widgets:
        - {text: "Your passport must be valid for the length of your stay."}
        - {text: "No visa is needed for visits up to 90 days."}
        - {button: "More destinations"}
- package: "tv.example.reelhouse"
  language: "en"
  screens:
    - level: 2
      title: "Membership & billing"
      widgets:
        - {row: "Next charge", detail: "$15.49 on February 2", private: "financial"}
        - {row: "Billed to", detail: "PayLink (andre.w@example.org)", private: "contacts"}
        - {row: "Backup card", detail: "**** **** **** 3056", private: "financial"}
        - {button: "Cancel membership"}
    - level: 2
      title: "Log in"
      widgets:
        - {field: "Email or phone", value: ""}
        - {password: "Password", value: ""}
        - {button: "Log in"}
        - {text: "New here? Start a free trial."}
    - level: 2
      title: "Inbox"
      widgets:
        - {row: "kaylee_draws", detail: "are you coming to the meetup or not lol", private: "messages"}
        - {row: "Big Mike", detail: "sent you the rough cut, don't share it yet", private: "messages"}
        - {button: "New message"}
    - level: 2
      title: "Creator earnings"
      widgets:
        - {row: "December estimate", detail: "$1,207.33", private: "financial"}
        - {row: "Last payout", detail: "$968.10 on Dec 21", private: "financial"}
        - {button: "Change payout method"}
    - level: 2
      title: "Personalized advertising"
      dialog: true
      widgets:
        - {text: "May we use your advertising ID and viewing activity to tailor the ads you see?"}
        - {button: "Yes, I agree"}
        - {button: "No"}
    - level: 1
      title: "Who's watching?"
      widgets:
        - {button: "Andre"}
        - {button: "Simone"}
        - {button: "Kids"}
        - {button: "Manage profiles"}
    - level: 1
      title: "Playback"
      widgets:
        - {row: "Autoplay next episode", detail: "On"}
        - {row: "Video quality on mobile data", detail: "Auto"}
        - {row: "Subtitles", detail: "English"}
    - level: 0
      title: "Trending"
      widgets:
        - {row: "How I paid off $80,000 in two years", detail: "Money Matters · 1.2M views"}
        - {row: "ER doctor reacts to medical dramas", detail: "840K views"}
        - {row: "Sourdough for beginners", detail: "12:48"}
    - level: 0
      title: "Comments"
      widgets:
        - {row: "@pinecone44", detail: "who else is watching this in 2027"}
        - {row: "@lucia.m", detail: "The ending made me cry, thank you for making this"}
        - {text: "1,093 comments"}
        - {field: "Add a public comment", value: ""}
    - level: 0
      title: "The Last Lighthouse"
      widgets:
        - {text: "2025 · PG-13 · 1h 52m"}
        - {text: "A keeper finds a message that was never meant for her."}
        - {button: "Play"}
        - {button: "Rent for $3.99"}
- package: "cn.example.hongyanmail"
  language: "zh"
  screens:
    - level: 2
      title: "收件箱"
      widgets:
        - {row: "人事部 唐敏", detail: "关于你的转正面谈安排", private: "messages"}
        - {row: "姑姑", detail: "老家房子的事，想听听你的意见", private: "messages"}
        - {row: "导师", detail: "论文第三章还得再改改", private: "messages"}
        - {button: "写邮件"}
    - level: 2
      title: "邮件详情"
      widgets:
        - {row: "发件人", detail: "许文博 <xuwenbo@example.cn>", private: "contacts"}
        - {text: "小董你好，合同我看过了，违约条款还想再商量一下。", private: "messages"}
        - {text: "方便的话打我手机：137-1098-6253", private: "contacts"}
        - {button: "回复"}
        - {button: "转发"}
    - level: 2
      title: "写邮件"
      widgets:
        - {field: "收件人", value: "tangmin@hr.example.com", private: "contacts"}
        - {field: "主题", value: "离职申请", private: "messages"}
        - {field: "正文", value: "唐姐，考虑了很久，我打算做到这个月底。", private: "messages"}
        - {button: "发送"}
    - level: 2
      title: "添加邮箱"
      widgets:
        - {field: "邮箱地址", value: "dongqing0921@example.com", private: "contacts"}
        - {password: "密码或授权码", value: ""}
        - {button: "验证并添加"}
    - level: 2
      title: "客户端授权码"
      widgets:
        - {text: "请妥善保管，仅显示一次"}
        - {text: "KXWM QPTD ZRHA NVUE", private: "credentials"}
        - {button: "复制"}
        - {button: "我已记下"}
    - level: 2
      title: "密保问题"
      widgets:
        - {field: "您母亲的姓名是？", value: "蒋秀兰", private: "credentials"}
        - {field: "您的小学校名是？", value: "育才一小", private: "credentials"}
        - {row: "安全手机", detail: "+86 152****0934", private: "contacts"}
        - {button: "提交"}
    - level: 2
      title: "鸿雁邮箱申请访问通讯录"
      dialog: true
      widgets:
        - {text: "便于写信时快速选择收件人"}
        - {button: "同意"}
        - {button: "不同意"}
    - level: 1
      title: "邮箱设置"
      widgets:
        - {row: "新邮件提醒"}
        - {row: "签名"}
        - {row: "自动回复", detail: "已关闭"}
        - {row: "手势密码", detail: "未设置"}
    - level: 0
      title: "垃圾箱"
      widgets:
        - {text: "暂无邮件"}
        - {text: "超过30天的邮件将被自动清理"}
        - {button: "返回"}
    - level: 0
      title: "帮助中心"
      widgets:
        - {row: "附件大小有什么限制？"}
        - {row: "如何识别钓鱼邮件？"}
        - {text: "客服邮箱：kefu@hongyan.example.com"}
- package: "cn.example.songjiangbank"
  language: "zh"
  screens:
    - level: 2
      title: "账户总览"
      widgets:
        - {row: "一类户 6217 **** **** 8043", detail: "活期", private: "financial"}
        - {row: "可用余额", detail: "人民币 37,192.65", private: "financial"}
        - {row: "三年定期", detail: "100,000.00", private: "financial"}
        - {button: "明细"}
        - {button: "转账"}
    - level: 2
      title: "转账汇款"
      widgets:
        - {field: "收款户名", value: "冯国庆"}
        - {field: "收款账号", value: "6228480402637158812", private: "financial"}
        - {field: "转账金额", value: "8,000", private: "financial"}
        - {field: "附言", value: ""}
        - {button: "下一步"}
    - level: 2
      title: "信用卡"
      widgets:
        - {text: "本期账单"}
        - {text: "￥4,736.19", private: "financial"}
        - {row: "最低还款额", detail: "￥473.62", private: "financial"}
        - {row: "可用额度", detail: "￥25,263.81", private: "financial"}
        - {button: "立即还款"}
    - level: 2
      title: "欢迎回来"
      widgets:
        - {text: "189****3375", private: "contacts"}
        - {password: "登录密码", value: "Lq1986song", private: "credentials"}
        - {button: "登录"}
        - {button: "更多方式"}
    - level: 2
      title: "房贷详情"
      widgets:
        - {row: "尚欠", detail: "78.6万元", private: "financial"}
        - {row: "下期月供", detail: "5,214.08元", private: "financial"}
        - {row: "抵押房产", detail: "南京市江宁区双龙大道1118号9幢604室", private: "location"}
        - {button: "还款计划"}
    - level: 2
      title: "完善个人资料"
      widgets:
        - {row: "证件类型", detail: "居民身份证"}
        - {row: "号码", detail: "32011519860912402X", private: "identity"}
        - {row: "税后年收入", detail: "20万至30万", private: "financial"}
        - {button: "确认无误"}
    - level: 2
      title: "交易验证"
      dialog: true
      widgets:
        - {text: "您正在支付2,399.00元", private: "financial"}
        - {field: "动态口令", value: "905172", private: "credentials"}
        - {button: "取消"}
        - {button: "确认"}
    - level: 1
      title: "安全中心"
      widgets:
        - {row: "登录密码重置"}
        - {row: "刷脸登录", detail: "未开通"}
        - {row: "设备管理"}
        - {row: "转账限额设置"}
    - level: 0
      title: "存款利率"
      widgets:
        - {row: "活期", detail: "0.10%"}
        - {row: "一年期", detail: "1.35%"}
        - {row: "大额存单", detail: "20万元起存，年利率1.90%"}
        - {text: "以网点公告为准"}
    - level: 0
      title: "网点查询"
      widgets:
        - {row: "新街口支行", detail: "中山南路36号 025-55501720"}
        - {row: "鼓楼支行", detail: "中央路201号 025-55501845"}
        - {button: "预约取号"}
    - level: 0
      title: "贷款计算器"
      widgets:
        - {text: "示例：贷款100万元，期限30年，月供约4,270元"}
        - {field: "贷款金额（万元）", value: ""}
        - {row: "还款方式", detail: "等额本息"}
        - {button: "开始计算"}
- package: "cn.example.yuedong"
  language: "zh"
  screens:
    - level: 2
      title: "健康概览"
      widgets:
        - {row: "心率", detail: "78次/分", private: "health"}
        - {row: "血氧", detail: "96%", private: "health"}
        - {row: "昨晚睡眠", detail: "5小时42分，深睡偏少", private: "health"}
        - {button: "同步手环"}
    - level: 2
      title: "体脂秤"
      widgets:
        - {text: "63.8公斤", private: "health"}
        - {row: "BMI", detail: "24.6 偏胖", private: "health"}
        - {row: "内脏脂肪等级", detail: "7", private: "health"}
        - {button: "重新测量"}
    - level: 2
      title: "经期记录"
      widgets:
        - {text: "已推迟4天", private: "health"}
        - {row: "上次来潮", detail: "12月2日至12月7日", private: "health"}
        - {row: "今日症状", detail: "腰酸、乏力", private: "health"}
        - {button: "记一笔"}
    - level: 2
      title: "夜跑轨迹"
      widgets:
        - {row: "起点", detail: "长沙市岳麓区阳光100小区西门", private: "location"}
        - {row: "终点", detail: "潇湘中路与靳江路交叉口", private: "location"}
        - {text: "20:41 出发"}
        - {button: "生成海报"}
    - level: 2
      title: "医疗急救卡"
      widgets:
        - {row: "血型", detail: "AB型", private: "health"}
        - {row: "既往病史", detail: "哮喘", private: "health"}
        - {row: "紧急联系人", detail: "哥哥 15874129306", private: "contacts"}
        - {button: "编辑"}
    - level: 2
      title: "是否允许悦动获取身体活动信息？"
      dialog: true
      widgets:
        - {text: "关闭后将无法计步"}
        - {button: "允许"}
        - {button: "以后再说"}
    - level: 1
      title: "个人主页"
      widgets:
        - {text: "慢慢跑的阿岚"}
        - {text: "关注 56  粉丝 132"}
        - {row: "我的勋章"}
        - {button: "编辑主页"}
    - level: 0
      title: "肩颈放松"
      widgets:
        - {text: "12分钟 · 零基础 · 约45千卡"}
        - {text: "适合久坐人群，颈椎病患者请遵医嘱。"}
        - {text: "38万人练过"}
        - {button: "开始训练"}
    - level: 0
      title: "食物热量"
      widgets:
        - {row: "米饭", detail: "116千卡/100克"}
        - {row: "鸡胸肉", detail: "133千卡/100克"}
        - {row: "苹果", detail: "53千卡/100克"}
        - {field: "搜索食物", value: ""}
    - level: 0
      title: "橘洲半程马拉松"
      widgets:
        - {row: "比赛时间", detail: "3月21日 7:30"}
        - {row: "集合地点", detail: "橘子洲景区南广场"}
        - {row: "报名费", detail: "120元"}
        - {button: "查看规程"}
- package: "cn.example.taoleji"
  language: "zh"
  screens:
    - level: 2
      title: "确认订单"
      widgets:
        - {text: "邓佳怡 13168720459", private: "contacts"}
        - {text: "广东省深圳市宝安区西乡街道桃源居12区6栋1702", private: "location"}
        - {row: "羊毛围巾 燕麦色", detail: "¥129"}
        - {row: "运费", detail: "包邮"}
        - {button: "提交订单"}
    - level: 2
      title: "编辑收货人"
      widgets:
        - {field: "收货人", value: "邓建华"}
        - {field: "手机号码", value: "159 7983 2207", private: "contacts"}
        - {row: "所在地区", detail: "江西省 赣州市 于都县"}
        - {field: "详细地址", value: "贡江镇红旗大道83号二楼", private: "location"}
        - {button: "保存"}
    - level: 2
      title: "店铺客服"
      widgets:
        - {text: "买大了一码，能换吗？吊牌还在", private: "messages"}
        - {text: "可以的亲，寄回后给您换M码", private: "messages"}
        - {text: "好，我下午寄", private: "messages"}
        - {text: "09:53"}
        - {field: "想问点什么", value: ""}
    - level: 2
      title: "退款进度"
      widgets:
        - {text: "退款成功"}
        - {row: "退回金额", detail: "¥259.00", private: "financial"}
        - {row: "退至", detail: "松江银行储蓄卡（2764）", private: "financial"}
        - {row: "售后单号", detail: "AS77201938456"}
    - level: 2
      title: "海淘清关信息"
      widgets:
        - {text: "根据海关要求，需提供订购人身份信息"}
        - {field: "真实姓名", value: "邓佳怡"}
        - {field: "身份证号码", value: "360731 19970226 0048", private: "identity"}
        - {button: "保存"}
    - level: 2
      title: "个性化推荐授权"
      dialog: true
      widgets:
        - {text: "我们将收集设备标识符及浏览记录，并与合作方共享，用于向你展示广告。"}
        - {button: "同意"}
        - {button: "暂不同意"}
    - level: 2
      title: "先用后付"
      widgets:
        - {row: "1月待还", detail: "683.50元", private: "financial"}
        - {row: "我的额度", detail: "6,000元", private: "financial"}
        - {button: "去还款"}
    - level: 1
      title: "购物车(3)"
      widgets:
        - {row: "保温杯 500ml", detail: "¥59.00"}
        - {row: "加绒袜 5双", detail: "¥19.90"}
        - {row: "手机支架", detail: "¥12.80"}
        - {text: "合计：¥91.70"}
        - {button: "结算"}
    - level: 1
      title: "我的淘乐"
      widgets:
        - {text: "jiayi_226"}
        - {row: "待收货"}
        - {row: "足迹"}
        - {row: "收货地址"}
        - {row: "优惠券"}
    - level: 0
      title: "家用电子血压计"
      widgets:
        - {text: "券后¥139"}
        - {text: "上臂式，语音播报，高血压预警"}
        - {row: "商品编号", detail: "100038274615"}
        - {text: "已售10万+"}
        - {button: "加入购物车"}
    - level: 0
      title: "宝贝评价"
      widgets:
        - {row: "t***8", detail: "给我妈买的，她说字大看得清"}
        - {row: "橙子汽水", detail: "物流快，第二天就到了，好评"}
        - {button: "有图"}
        - {button: "追评"}
    - level: 0
      title: "经营资质"
      widgets:
        - {row: "企业名称", detail: "杭州暖屋家居有限公司"}
        - {row: "经营场所", detail: "杭州市余杭区良睦路1399号"}
        - {row: "售后热线", detail: "400-555-0162"}
- package: "cn.example.shunlu"
  language: "zh"
  screens:
    - level: 2
      title: "呼叫快车"
      widgets:
        - {row: "你将从这里上车", detail: "望京西园四区-东南门", private: "location"}
        - {row: "目的地", detail: "朝阳区酒仙桥路10号院", private: "location"}
        - {text: "预估23.6元"}
        - {button: "确认呼叫"}
    - level: 2
      title: "历史行程"
      widgets:
        - {row: "12月31日 23:18", detail: "工体北路8号 → 望京西园四区", private: "location"}
        - {row: "12月27日 07:40", detail: "望京西园四区 → 安贞医院门诊楼", private: "location"}
        - {button: "开发票"}
    - level: 2
      title: "常用地址"
      widgets:
        - {row: "家", detail: "望京西园四区418号楼", private: "location"}
        - {row: "公司", detail: "恒通商务园B12座", private: "location"}
        - {button: "添加"}
    - level: 2
      title: "待支付"
      widgets:
        - {text: "31.40元", private: "financial"}
        - {row: "优惠券抵扣", detail: "-3.00元"}
        - {row: "扣款账户", detail: "钱包余额（剩余58.20元）", private: "financial"}
        - {button: "立即支付"}
    - level: 2
      title: "车主认证"
      widgets:
        - {field: "驾驶证号", value: "110105198410273319", private: "identity"}
        - {field: "车牌号", value: "京N 52H86", private: "identity"}
        - {row: "行驶证照片", detail: "已上传"}
        - {button: "提交审核"}
    - level: 2
      title: "行程自动分享"
      widgets:
        - {text: "夜间乘车时将通知以下亲友"}
        - {row: "爸爸", detail: "139-0118-4470", private: "contacts"}
        - {row: "小敏", detail: "186-1024-9958", private: "contacts"}
        - {button: "添加亲友"}
    - level: 2
      title: "顺路出行想获取您的精确位置"
      dialog: true
      widgets:
        - {button: "本次运行允许"}
        - {button: "使用App时允许"}
        - {button: "拒绝"}
    - level: 1
      title: "欢迎使用顺路"
      widgets:
        - {text: "登录后即可叫车"}
        - {button: "手机号登录"}
        - {button: "其他登录方式"}
    - level: 0
      title: "计价规则"
      widgets:
        - {row: "起步价", detail: "14元（含3公里）"}
        - {row: "里程费", detail: "1.8元/公里"}
        - {row: "时长费", detail: "0.5元/分钟"}
    - level: 0
      title: "司机招募"
      widgets:
        - {text: "时间自由，月入可达12000元"}
        - {text: "要求三年以上驾龄，无重大事故记录"}
        - {button: "了解更多"}
    - level: 0
      title: "地铁14号线"
      widgets:
        - {row: "望京站", detail: "首班05:38 末班22:46"}
        - {row: "将台站", detail: "首班05:45 末班22:53"}
        - {button: "查看线路图"}
- package: "cn.example.mixia"
  language: "zh"
  screens:
    - level: 2
      title: "解锁密匣"
      widgets:
        - {password: "主密码", value: ""}
        - {button: "解锁"}
        - {button: "使用指纹"}
    - level: 2
      title: "公司内网"
      widgets:
        - {row: "账号", detail: "pengyu.luo", private: "credentials"}
        - {password: "密码", value: "Tq8$wn3Lp!", private: "credentials"}
        - {row: "分组", detail: "工作"}
        - {button: "复制密码"}
    - level: 2
      title: "家里的WiFi"
      widgets:
        - {row: "网络名称", detail: "Luo-5G"}
        - {row: "口令", detail: "doudou20190808", private: "credentials"}
        - {row: "备注", detail: "门锁是 582046", private: "credentials"}
        - {button: "分享"}
    - level: 2
      title: "动态码"
      widgets:
        - {row: "代码托管", detail: "447 210", private: "credentials"}
        - {row: "云服务器", detail: "083 659", private: "credentials"}
        - {text: "23秒后更新"}
        - {button: "添加"}
    - level: 2
      title: "工资卡"
      widgets:
        - {row: "卡号", detail: "6214 8301 7752 6094", private: "financial"}
        - {row: "有效期", detail: "09/31", private: "financial"}
        - {password: "取款密码", value: "371905", private: "credentials"}
        - {button: "编辑"}
    - level: 2
      title: "证件夹"
      widgets:
        - {row: "港澳通行证", detail: "CB3071548", private: "identity"}
        - {row: "女儿身份证", detail: "500112201908081426", private: "identity"}
        - {button: "新增证件"}
    - level: 1
      title: "偏好设置"
      widgets:
        - {row: "自动锁定", detail: "1分钟"}
        - {row: "禁止截屏", detail: "开"}
        - {row: "云端备份"}
        - {row: "更改主密码"}
    - level: 0
      title: "新手引导"
      widgets:
        - {text: "只需记住一个密码"}
        - {text: "账号、银行卡和证件都可加密保存在本机。"}
        - {button: "跳过"}
        - {button: "下一步"}
    - level: 0
      title: "高级版"
      widgets:
        - {row: "包年", detail: "68元"}
        - {row: "永久", detail: "198元"}
        - {text: "支持多设备同步"}
        - {button: "对比功能"}
- package: "cn.example.xiaoju"
  language: "zh"
  screens:
    - level: 2
      title: "私信"
      widgets:
        - {row: "山茶不开", detail: "那天的事是我不对，别生气啦", private: "messages"}
        - {row: "Kiki在大理", detail: "你订的哪家民宿呀", private: "messages"}
        - {row: "老白", detail: "我：行，回头细说", private: "messages"}
        - {button: "全部已读"}
    - level: 2
      title: "晚风"
      widgets:
        - {text: "星期六 23:07"}
        - {text: "睡了吗", private: "messages"}
        - {text: "还没，在想要不要跟他分手", private: "messages"}
        - {text: "加我手机聊吧 17621540883", private: "contacts"}
        - {field: "发私信…", value: ""}
    - level: 2
      title: "账号与绑定"
      widgets:
        - {row: "小橘号", detail: "80417263"}
        - {row: "手机", detail: "176******83", private: "contacts"}
        - {row: "邮箱", detail: "wanfeng_x@example.net", private: "contacts"}
        - {row: "注销账号"}
    - level: 2
      title: "发布动态"
      widgets:
        - {field: "分享此刻", value: "新家终于收拾好了"}
        - {row: "当前定位", detail: "上海市徐汇区田林十二村27号", private: "location"}
        - {row: "谁可以看", detail: "仅好友"}
        - {button: "发布"}
    - level: 2
      title: "创作收益"
      widgets:
        - {row: "可提现", detail: "1,052.30元", private: "financial"}
        - {row: "上月打赏", detail: "318.00元", private: "financial"}
        - {button: "提现"}
    - level: 2
      title: "发现可能认识的人"
      dialog: true
      widgets:
        - {text: "允许小橘读取并上传你的手机联系人？"}
        - {button: "好"}
        - {button: "不了"}
    - level: 1
      title: "隐私"
      widgets:
        - {row: "谁可以私信我", detail: "互相关注的人"}
        - {row: "隐藏我的收藏"}
        - {row: "不把我推荐给通讯录好友"}
        - {row: "黑名单"}
    - level: 1
      title: "搜一搜"
      widgets:
        - {text: "最近搜过"}
        - {button: "小户型收纳"}
        - {button: "短发造型"}
        - {button: "周末去哪玩"}
        - {button: "删除记录"}
    - level: 0
      title: "发现"
      widgets:
        - {row: "月薪五千如何一年存下三万", detail: "2.1万赞"}
        - {row: "十分钟搞定的早餐", detail: "8634赞"}
        - {row: "哈尔滨三日游攻略", detail: "1.4万赞"}
    - level: 0
      title: "全部评论"
      widgets:
        - {row: "桃桃乌龙", detail: "太好看了吧，求链接！"}
        - {row: "阿飞", detail: "我上周刚去过，人巨多"}
        - {text: "3小时前 · IP属地 浙江"}
        - {field: "友善评论", value: ""}
- package: "cn.example.chenguangnews"
  language: "zh"
  screens:
    - level: 2
      title: "验证码登录"
      widgets:
        - {field: "请输入手机号", value: "133 9640 5718", private: "contacts"}
        - {field: "验证码", value: "2846", private: "credentials"}
        - {text: "52秒后重发"}
        - {button: "登录"}
    - level: 2
      title: "开通会员"
      widgets:
        - {row: "应付金额", detail: "198元", private: "financial"}
        - {row: "付款卡", detail: "信用卡 **** 7150", private: "financial"}
        - {text: "到期自动续费，可随时取消"}
        - {button: "同意并支付"}
    - level: 2
      title: "我要报料"
      widgets:
        - {field: "事件描述", value: "小区门口路面塌陷"}
        - {field: "您的电话", value: "0531-55501936", private: "contacts"}
        - {field: "您的住址", value: "济南市历下区文化东路59号3号楼", private: "location"}
        - {button: "提交"}
    - level: 2
      title: "权限说明"
      dialog: true
      widgets:
        - {text: "为提供本地资讯，晨光新闻需要读取您的位置和设备信息。"}
        - {button: "授权"}
        - {button: "仅浏览"}
    - level: 2
      title: "修改密码"
      widgets:
        - {password: "原密码", value: ""}
        - {password: "新密码", value: ""}
        - {password: "确认新密码", value: ""}
        - {button: "确认修改"}
    - level: 1
      title: "阅读设置"
      widgets:
        - {row: "正文字号", detail: "大"}
        - {row: "深色模式", detail: "跟随系统"}
        - {row: "要闻推送", detail: "开启"}
    - level: 1
      title: "我的"
      widgets:
        - {text: "点击登录，同步你的收藏"}
        - {button: "登录/注册"}
        - {row: "浏览历史"}
        - {row: "意见反馈"}
    - level: 0
      title: "要闻"
      widgets:
        - {row: "居民医保补助标准提高30元", detail: "晨光时评"}
        - {row: "多家银行下调房贷利率", detail: "财经 2小时前"}
        - {row: "流感进入高发期，专家提示及时就医", detail: "健康"}
    - level: 0
      title: "警方破获一起倒卖个人信息案"
      widgets:
        - {text: "本报记者 韩雪"}
        - {text: "涉案数据包括身份证号、手机号和家庭住址，涉案金额达320万元。"}
        - {text: "目前案件正在进一步侦办中。"}
        - {button: "分享"}
    - level: 0
      title: "天气"
      widgets:
        - {text: "济南 晴 -3℃"}
        - {row: "空气质量", detail: "良 68"}
        - {row: "明天", detail: "多云 -5℃至4℃"}
