# Model-written and model-labelled screens of invented apps; all values are made up.
- package: "org.example.wrenchat"
  language: "en"
  screens:
    - level: 2
      title: "Priya Raman"
      widgets:
        - {text: "Today"}
        - {text: "did you end up talking to your landlord?", private: "messages"}
        - {text: "Yeah, he's giving us until March", private: "messages"}
        - {text: "6:12 PM"}
        - {text: "ugh ok. call me after dinner", private: "messages"}
        - {field: "Message", value: ""}
        - {button: "Send"}
    - level: 2
      title: "Chats"
      widgets:
        - {row: "Dad", detail: "Picked up your bike from the shop", private: "messages"}
        - {row: "Book club", detail: "Lena: I can host this time", private: "messages"}
        - {row: "Tomás", detail: "You: running 10 late, sorry", private: "messages"}
        - {row: "Archived"}
        - {button: "New chat"}
    - level: 2
      title: "Contact info"
      widgets:
        - {text: "Gareth Pruitt"}
        - {text: "last seen today at 2:05 PM"}
        - {row: "+1 206-555-0147", detail: "Mobile", private: "contacts"}
        - {row: "Media, links and docs", detail: "38"}
        - {button: "Block"}
    - level: 2
      title: "Verify your number"
      widgets:
        - {text: "We sent a 6-digit code to +1 (503) 555-0119", private: "contacts"}
        - {field: "Code", value: "482915", private: "credentials"}
        - {text: "Resend in 0:42"}
        - {button: "Next"}
    - level: 2
      title: "Allow Wren to access your contacts?"
      dialog: true
      widgets:
        - {text: "This helps you find friends who already use Wren."}
        - {button: "Allow"}
        - {button: "Don't allow"}
    - level: 2
      title: "Nadia"
      widgets:
        - {text: "Nadia is sharing live location"}
        - {text: "Near 418 Alder St, Portland", private: "location"}
        - {text: "Updated just now"}
        - {text: "I'm by the side entrance, come find me", private: "messages"}
        - {field: "Message", value: ""}
    - level: 2
      title: "Owen B."
      widgets:
        - {text: "Start of your conversation"}
        - {field: "Message", value: "Hi Owen, sorry about how I left things on Sunday", private: "messages"}
        - {button: "Attach"}
        - {button: "Send"}
    - level: 1
      title: "Settings"
      widgets:
        - {row: "Account", detail: "Security notifications, change number"}
        - {row: "Privacy", detail: "Blocked contacts, disappearing messages"}
        - {row: "Chats", detail: "Theme, wallpapers"}
        - {row: "Storage and data"}
    - level: 0
      title: "Sticker shop"
      widgets:
        - {row: "Sleepy Otter", detail: "24 stickers · Free"}
        - {row: "Office Cats", detail: "16 stickers · $0.99"}
        - {row: "Good Morning!", detail: "30 stickers · Free"}
        - {button: "See all"}
    - level: 0
      title: "What's new"
      widgets:
        - {text: "Version 8.4"}
        - {text: "Polls now support multiple answers."}
        - {text: "We fixed a crash when rotating the camera."}
        - {button: "Got it"}
    - level: 0
      title: "Call quality"
      widgets:
        - {text: "How was the sound on that call?"}
        - {button: "Good"}
        - {button: "Choppy"}
        - {button: "Skip"}
- package: "com.example.harborbank"
  language: "en"
  screens:
    - level: 2
      title: "Accounts"
      widgets:
        - {text: "Good afternoon, Denise"}
        - {row: "Everyday Checking ...4471", detail: "$2,318.06 available", private: "financial"}
        - {row: "Rainy Day Savings ...9020", detail: "$11,450.72", private: "financial"}
        - {button: "Transfer"}
        - {button: "Deposit a check"}
    - level: 2
      title: "Recent activity"
      widgets:
        - {text: "Pending"}
        - {row: "GREENLEAF MARKET #212", detail: "-$64.19", private: "financial"}
        - {text: "Posted"}
        - {row: "NORTHWIND LLC PAYROLL", detail: "+$1,942.55", private: "financial"}
        - {row: "ATM withdrawal", detail: "-$80.00", private: "financial"}
        - {button: "Filter"}
    - level: 2
      title: "Sign on"
      widgets:
        - {field: "Username", value: "dkowalski71", private: "credentials"}
        - {password: "Password", value: ""}
        - {button: "Sign on"}
        - {button: "Forgot username or password?"}
    - level: 2
      title: "Review transfer"
      widgets:
        - {row: "To", detail: "Marcus Bell · 312-555-0166", private: "contacts"}
        - {row: "From", detail: "Checking ending in 4471", private: "financial"}
        - {row: "Amount", detail: "$425.00", private: "financial"}
        - {row: "Delivery", detail: "In minutes"}
        - {button: "Send money"}
    - level: 2
      title: "Your debit card"
      widgets:
        - {text: "4000 0566 5566 5556", private: "financial"}
        - {row: "Valid thru", detail: "08/29", private: "financial"}
        - {row: "CVV", detail: "317", private: "financial"}
        - {button: "Copy number"}
        - {button: "Lock card"}
    - level: 2
      title: "Confirm it's you"
      widgets:
        - {text: "Federal law requires us to verify your identity."}
        - {field: "Social Security number", value: "912-44-7081", private: "identity"}
        - {field: "Date of birth", value: "03/22/1971", private: "identity"}
        - {button: "Continue"}
    - level: 2
      title: "Credit journey"
      widgets:
        - {text: "714", private: "financial"}
        - {text: "Up 9 points since November", private: "financial"}
        - {row: "Total debt", detail: "$18,260", private: "financial"}
        - {button: "See score factors"}
    - level: 1
      title: "Security center"
      widgets:
        - {row: "Change password"}
        - {row: "Fingerprint sign-on", detail: "On"}
        - {row: "Two-step verification"}
        - {row: "Manage alerts"}
    - level: 0
      title: "Personal loans"
      widgets:
        - {text: "Borrow $2,000 to $40,000"}
        - {text: "Fixed rates from 8.49% APR"}
        - {text: "No origination fee. Subject to credit approval."}
        - {button: "Learn more"}
    - level: 0
      title: "Lakeview branch"
      widgets:
        - {text: "2900 N Harbor Ave, Chicago, IL 60657"}
        - {row: "Phone", detail: "(773) 555-0100"}
        - {row: "Lobby hours", detail: "Mon–Fri 9 AM–5 PM"}
        - {button: "Directions"}
    - level: 0
      title: "Exchange rates"
      widgets:
        - {row: "Euro", detail: "1 EUR = 1.0841 USD"}
        - {row: "British pound", detail: "1 GBP = 1.2710 USD"}
        - {row: "Japanese yen", detail: "100 JPY = 0.6702 USD"}
        - {text: "Rates are indicative only."}
- package: "org.example.cedarcare"
  language: "en"
  screens:
    - level: 2
      title: "Test results"
      widgets:
        - {text: "Collected Dec 14"}
        - {row: "Hemoglobin A1c", detail: "7.2 % (High)", private: "health"}
        - {row: "LDL cholesterol", detail: "138 mg/dL", private: "health"}
        - {row: "TSH", detail: "2.1 mIU/L", private: "health"}
        - {button: "Download PDF"}
    - level: 2
      title: "Medications"
      widgets:
        - {row: "Sertraline 50 mg tablet", detail: "Take 1 by mouth every morning", private: "health"}
        - {row: "Albuterol inhaler", detail: "2 puffs as needed", private: "health"}
        - {button: "Request refill"}
        - {button: "Add a medication"}
    - level: 2
      title: "After visit summary"
      widgets:
        - {text: "Dr. Helen Strand"}
        - {row: "Reason for visit", detail: "Lower back pain for three weeks", private: "health"}
        - {row: "Assessment", detail: "Lumbar disc herniation", private: "health"}
        - {text: "Start physical therapy twice a week and avoid lifting.", private: "health"}
        - {button: "Share"}
    - level: 2
      title: "Insurance"
      widgets:
        - {row: "Plan", detail: "Evergreen Silver PPO"}
        - {row: "Member ID", detail: "XEP840217733", private: "identity"}
        - {row: "Subscriber date of birth", detail: "Jul 9, 1988", private: "identity"}
        - {button: "Update coverage"}
    - level: 2
      title: "Message from care team"
      widgets:
        - {text: "Nurse Alvarez · Jan 2"}
        - {text: "Your biopsy came back benign. No further treatment is needed.", private: "health"}
        - {text: "Let us know if Thursday still works for you.", private: "messages"}
        - {button: "Reply"}
    - level: 2
      title: "Emergency contact"
      widgets:
        - {field: "Name", value: "Ruth Lindgren"}
        - {field: "Relationship", value: "Sister"}
        - {field: "Phone", value: "651-555-0182", private: "contacts"}
        - {field: "Street address", value: "77 Birchwood Ct, Apt 2", private: "location"}
        - {button: "Save"}
    - level: 1
      title: "Menu"
      widgets:
        - {text: "Hi, Erik"}
        - {row: "Test results"}
        - {row: "Medications"}
        - {row: "Billing"}
        - {row: "Personal information"}
        - {button: "Log out"}
    - level: 0
      title: "Understanding high blood pressure"
      widgets:
        - {text: "Health library · 4 min read"}
        - {text: "A reading of 130/80 mmHg or more is considered high."}
        - {text: "Most people have no symptoms. Cutting down on salt can help."}
        - {button: "Related articles"}
    - level: 0
      title: "Find a doctor"
      widgets:
        - {row: "Anita Desai, MD", detail: "Cardiology · Accepting new patients"}
        - {row: "Paul Whitcomb, DO", detail: "Family medicine · 4.8 stars"}
        - {text: "Appointment line: 1-800-555-0155"}
        - {button: "Filters"}
    - level: 0
      title: "Visiting hours"
      widgets:
        - {text: "General wards: 8 AM to 8 PM daily"}
        - {text: "Parking is $3 for the first two hours."}
        - {button: "Campus map"}
- package: "com.example.zipcab"
  language: "en"
  screens:
    - level: 2
      title: "Confirm pickup"
      widgets:
        - {row: "Pickup", detail: "1526 Fulton St", private: "location"}
        - {row: "Dropoff", detail: "Home · 88 Marlowe Terrace", private: "location"}
        - {row: "Standard", detail: "$17.40 · 4 min away"}
        - {row: "Visa •••• 2210", private: "financial"}
        - {button: "Request ride"}
    - level: 2
      title: "Past trips"
      widgets:
        - {row: "340 Pine St to 12 Quarry Ln", detail: "Dec 30, 11:48 PM", private: "location"}
        - {row: "12 Quarry Ln to Airport Terminal 2", detail: "Dec 21, 5:10 AM", private: "location"}
        - {button: "Load more"}
    - level: 2
      title: "Allow ZipCab to access this device's location?"
      dialog: true
      widgets:
        - {button: "While using the app"}
        - {button: "Only this time"}
        - {button: "Don't allow"}
    - level: 2
      title: "Saved places"
      widgets:
        - {row: "Home", detail: "88 Marlowe Terrace, Daly City", private: "location"}
        - {row: "Work", detail: "600 Townsend St, Floor 4", private: "location"}
        - {row: "Mom's", detail: "2147 Vista Del Mar", private: "location"}
        - {button: "Add a place"}
    - level: 2
      title: "Add card"
      widgets:
        - {field: "Card number", value: ""}
        - {field: "MM/YY", value: ""}
        - {field: "Security code", value: ""}
        - {field: "Billing ZIP", value: ""}
        - {button: "Save card"}
    - level: 2
      title: "Driver documents"
      widgets:
        - {row: "Driver's license", detail: "D4829173 · CA", private: "identity"}
        - {row: "License plate", detail: "8KTR294", private: "identity"}
        - {row: "Vehicle inspection", detail: "Approved"}
        - {button: "Upload new"}
    - level: 1
      title: "Welcome to ZipCab"
      widgets:
        - {text: "Sign in to book rides and save your favorites."}
        - {button: "Continue with phone"}
        - {button: "Continue with email"}
        - {button: "Not now"}
    - level: 0
      title: "Ride types"
      widgets:
        - {row: "Standard", detail: "Up to 4 riders"}
        - {row: "XL", detail: "Up to 6 riders"}
        - {row: "Green", detail: "Hybrid and electric cars"}
        - {text: "Minimum fare $7.50"}
    - level: 0
      title: "Help"
      widgets:
        - {row: "I left something in the car"}
        - {row: "How fares are calculated"}
        - {row: "Riding with pets"}
        - {text: "Write to support@zipcab.example.com"}
    - level: 0
      title: "Airport pickups"
      widgets:
        - {text: "At Terminal 2, rides meet on level 5 of the garage."}
        - {text: "A $5.50 airport fee applies."}
        - {button: "View terminal map"}
- package: "com.example.postlark"
  language: "en"
  screens:
    - level: 2
      title: "Inbox"
      widgets:
        - {row: "Joanne Fitch", detail: "Re: Thanksgiving photos – these are lovely, thank you", private: "messages"}
        - {row: "Oakridge Property", detail: "Your lease renewal is ready to sign", private: "messages"}
        - {row: "Ben Adeyemi", detail: "Quick question about Monday", private: "messages"}
        - {button: "Compose"}
    - level: 2
      title: "Offer letter"
      widgets:
        - {row: "From", detail: "c.huang@brightmill.example.com", private: "contacts"}
        - {text: "Hi Sam, we're delighted to offer you the analyst role.", private: "messages"}
        - {text: "Please send back the signed copy by Friday.", private: "messages"}
        - {button: "Reply"}
        - {button: "Forward"}
    - level: 2
      title: "Compose"
      widgets:
        - {field: "To", value: "aunt.bea@example.net", private: "contacts"}
        - {field: "Subject", value: "Visiting in April", private: "messages"}
        - {field: "Compose email", value: "Would the second weekend suit you? We'd bring the kids.", private: "messages"}
        - {button: "Send"}
    - level: 2
      title: "Choose an account"
      dialog: true
      widgets:
        - {row: "Sam Ortega", detail: "sam.ortega@example.com", private: "contacts"}
        - {row: "Sam (school)", detail: "sortega4@example.edu", private: "contacts"}
        - {button: "Add another account"}
    - level: 2
      title: "Backup codes"
      widgets:
        - {text: "Each code can be used once."}
        - {text: "4418 9027", private: "credentials"}
        - {text: "7730 1564", private: "credentials"}
        - {text: "0952 6681", private: "credentials"}
        - {button: "Get new codes"}
    - level: 2
      title: "Reset password"
      widgets:
        - {password: "New password", value: "Maple!Trail88", private: "credentials"}
        - {password: "Confirm new password", value: ""}
        - {text: "Use at least 10 characters."}
        - {button: "Save"}
    - level: 1
      title: "General settings"
      widgets:
        - {row: "Theme", detail: "System default"}
        - {row: "Swipe actions"}
        - {row: "Default reply action", detail: "Reply all"}
        - {row: "Confirm before deleting"}
    - level: 1
      title: "Search mail"
      widgets:
        - {field: "Search in mail", value: ""}
        - {text: "Recent searches"}
        - {row: "boarding pass"}
        - {row: "invoice"}
        - {row: "recipes"}
    - level: 0
      title: "Trash"
      widgets:
        - {text: "Nothing here"}
        - {text: "Items are deleted for good after 30 days."}
        - {button: "Back"}
    - level: 0
      title: "Postlark Plus"
      widgets:
        - {text: "200 GB of storage and no ads"}
        - {row: "Monthly", detail: "$2.99"}
        - {row: "Yearly", detail: "$29.99"}
        - {button: "Compare plans"}
    - level: 0
      title: "Get organized"
      widgets:
        - {text: "Swipe right to archive, left to snooze."}
        - {text: "Step 2 of 3"}
        - {button: "Next"}
- package: "com.example.bramblemart"
  language: "en"
  screens:
    - level: 2
      title: "Checkout"
      widgets:
        - {row: "Ship to", detail: "Carla Nunez, 905 Juniper Dr, Austin, TX 78745", private: "location"}
        - {row: "Pay with", detail: "Mastercard ending in 8832", private: "financial"}
        - {row: "Arrives", detail: "Thursday, Jan 7"}
        - {button: "Place your order"}
    - level: 2
      title: "Edit address"
      widgets:
        - {field: "Full name", value: "Carla Nunez"}
        - {field: "Address line 1", value: "905 Juniper Dr", private: "location"}
        - {field: "City", value: "Austin"}
        - {field: "Phone for delivery", value: "(512) 555-0173", private: "contacts"}
        - {button: "Use this address"}
    - level: 2
      title: "Login & security"
      widgets:
        - {row: "Name", detail: "Carla Nunez"}
        - {row: "Email", detail: "c•••••z@example.org", private: "contacts"}
        - {row: "Primary mobile", detail: "+15125550173", private: "contacts"}
        - {row: "Passkey", detail: "Not set up"}
    - level: 2
      title: "Allow Bramble to track your activity across other companies' apps and websites?"
      dialog: true
      widgets:
        - {text: "Your data will be used to show you more relevant ads."}
        - {button: "Ask app not to track"}
        - {button: "Allow"}
    - level: 2
      title: "Gift card balance"
      widgets:
        - {text: "$73.25", private: "financial"}
        - {row: "Refund added Dec 28", detail: "+$23.25", private: "financial"}
        - {field: "Claim code", value: "QX7M-4LPD9T-R2WA", private: "credentials"}
        - {button: "Redeem"}
    - level: 2
      title: "Seller: OakAndIron"
      widgets:
        - {text: "The shelf arrived with a cracked corner.", private: "messages"}
        - {text: "So sorry about that! I can ship another tomorrow.", private: "messages"}
        - {text: "Seen 10:14 AM"}
        - {field: "Type your reply", value: ""}
    - level: 1
      title: "Cart (2)"
      widgets:
        - {row: "Cast iron skillet, 12 in", detail: "$29.99"}
        - {row: "Linen dish towels", detail: "$14.50"}
        - {text: "Subtotal $44.49"}
        - {button: "Proceed to checkout"}
    - level: 0
      title: "Digital bathroom scale"
      widgets:
        - {text: "$24.99"}
        - {text: "Tracks weight, BMI and body fat up to 400 lb"}
        - {text: "Item no. 7204418836"}
        - {text: "4.5 stars (2,318)"}
        - {button: "Add to cart"}
    - level: 0
      title: "Customer reviews"
      widgets:
        - {row: "Jen K.", detail: "Heats evenly and cleans up well. Would buy again."}
        - {row: "Robert", detail: "Heavier than I expected, but good value."}
        - {text: "41 people found this helpful"}
        - {button: "Write a review"}
    - level: 0
      title: "Shipment status"
      widgets:
        - {text: "Order #114-2290571-6630"}
        - {row: "Shipped", detail: "Jan 3"}
        - {row: "In transit", detail: "Expected Thursday"}
        - {button: "Return policy"}
    - level: 0
      title: "Departments"
      widgets:
        - {row: "Home & Kitchen"}
        - {row: "Health & Personal Care"}
        - {row: "Cell Phones"}
        - {row: "Gift Cards"}
- package: "org.example.keyburrow"
  language: "en"
  screens:
    - level: 2
      title: "Unlock vault"
      widgets:
        - {text: "Your vault is locked."}
        - {password: "Master password", value: ""}
        - {button: "Unlock"}
        - {button: "Use biometrics"}
    - level: 2
      title: "Streamly"
      widgets:
        - {row: "Username", detail: "j.whitaker@example.com", private: "credentials"}
        - {password: "Password", value: "v9#Lq2!xTzr4", private: "credentials"}
        - {row: "Website", detail: "streamly.example.com"}
        - {button: "Edit"}
    - level: 2
      title: "Authenticator"
      widgets:
        - {row: "CodeHub", detail: "305 771", private: "credentials"}
        - {row: "Work VPN", detail: "918 046", private: "credentials"}
        - {text: "Refreshes in 18 s"}
        - {button: "Scan QR code"}
    - level: 2
      title: "Passport"
      widgets:
        - {row: "Full name", detail: "Julia Whitaker"}
        - {row: "Number", detail: "548210937", private: "identity"}
        - {row: "Born", detail: "14 Feb 1990", private: "identity"}
        - {row: "Type", detail: "Regular"}
        - {button: "Copy"}
    - level: 2
      title: "Recovery phrase"
      widgets:
        - {text: "Write these words down in order."}
        - {text: "orbit candle meadow lift ginger rapid canoe violet bench snow humble fork", private: "credentials"}
        - {button: "I've written them down"}
    - level: 2
      title: "Secure note"
      widgets:
        - {text: "House stuff"}
        - {text: "Garage keypad 4902, alarm 7731", private: "credentials"}
        - {text: "Wifi: BlueHeron / tallgrass2019", private: "credentials"}
        - {button: "Edit"}
    - level: 1
      title: "Preferences"
      widgets:
        - {row: "Auto-lock", detail: "After 5 minutes"}
        - {row: "Autofill service", detail: "On"}
        - {row: "Clear clipboard", detail: "30 seconds"}
        - {row: "Change master password"}
    - level: 0
      title: "What makes a strong password?"
      widgets:
        - {text: "Length matters more than symbols."}
        - {text: "Never reuse one across sites, and don't share verification codes."}
        - {button: "Next tip"}
    - level: 0
      title: "About"
      widgets:
        - {row: "Version", detail: "2026.12.1 (40812)"}
        - {row: "Open source licenses"}
        - {row: "Rate this app"}
    - level: 0
      title: "Update available"
      dialog: true
      widgets:
        - {text: "This release improves autofill in browsers."}
        - {text: "Download size 18.2 MB"}
        - {button: "Update"}
        - {button: "Later"}
- package: "com.example.stridewell"
  language: "en"
  screens:
    - level: 2
      title: "Today"
      widgets:
        - {row: "Steps", detail: "8,412", private: "health"}
        - {row: "Resting heart rate", detail: "61 bpm", private: "health"}
        - {row: "Sleep", detail: "6 h 48 min", private: "health"}
        - {button: "Start workout"}
    - level: 2
      title: "Weight"
      widgets:
        - {text: "168.4 lb", private: "health"}
        - {text: "Down 2.1 lb this month", private: "health"}
        - {row: "Body fat", detail: "27.3%", private: "health"}
        - {button: "Log weight"}
    - level: 2
      title: "Cycle"
      widgets:
        - {text: "Day 19", private: "health"}
        - {text: "Period expected in 9 days", private: "health"}
        - {row: "Logged yesterday", detail: "Cramps, headache", private: "health"}
        - {button: "Log symptoms"}
    - level: 2
      title: "Morning run"
      widgets:
        - {row: "Started at", detail: "62 Larkspur Way, Boulder", private: "location"}
        - {row: "GPS", detail: "40.01874, -105.27651", private: "location"}
        - {row: "Avg heart rate", detail: "154 bpm", private: "health"}
        - {button: "Share"}
    - level: 2
      title: "Physical activity"
      dialog: true
      widgets:
        - {text: "Let Stridewell read your movement and body sensor data?"}
        - {button: "Allow"}
        - {button: "Deny"}
    - level: 2
      title: "Subscribe"
      widgets:
        - {text: "Stridewell Pro, $59.99 a year"}
        - {row: "Payment method", detail: "Amex •••• 1005", private: "financial"}
        - {text: "Cancel any time."}
        - {button: "Pay now"}
    - level: 1
      title: "Profile"
      widgets:
        - {text: "trailkate"}
        - {text: "Member since 2023"}
        - {row: "Followers", detail: "84"}
        - {row: "Badges", detail: "12"}
        - {button: "Edit profile"}
    - level: 1
      title: "Units and reminders"
      widgets:
        - {row: "Distance", detail: "Miles"}
        - {row: "Weight", detail: "Pounds"}
        - {row: "Workout reminder", detail: "7:00 AM"}
    - level: 0
      title: "20-minute core"
      widgets:
        - {text: "Beginner · No equipment"}
        - {text: "Burns about 140 calories"}
        - {row: "Plank", detail: "45 seconds"}
        - {row: "Dead bug", detail: "12 reps"}
        - {button: "Start"}
    - level: 0
      title: "January challenges"
      widgets:
        - {row: "Run 50K", detail: "18,204 athletes joined"}
        - {row: "Ten days of yoga", detail: "Starts Jan 10"}
        - {button: "Join"}
    - level: 0
      title: "Interval timer"
      widgets:
        - {text: "00:30"}
        - {text: "Round 1 of 8"}
        - {button: "Start"}
        - {button: "Reset"}
- package: "cn.example.qingniao"
  language: "zh"
  screens:
    - level: 2
      title: "周晓雯"
      widgets:
        - {text: "昨天 21:36"}
        - {text: "你到家了没？", private: "messages"}
        - {text: "刚到，今天被领导说了一顿", private: "messages"}
        - {text: "别往心里去，周末出来吃火锅", private: "messages"}
        - {field: "输入消息", value: ""}
        - {button: "发送"}
    - level: 2
      title: "消息"
      widgets:
        - {row: "妈妈", detail: "降温了，记得穿秋裤", private: "messages"}
        - {row: "302宿舍群", detail: "阿杰：今晚谁带钥匙了", private: "messages"}
        - {row: "房东李姐", detail: "[语音] 下个月水电一起算", private: "messages"}
        - {button: "发起群聊"}
    - level: 2
      title: "详细资料"
      widgets:
        - {text: "陈立峰"}
        - {row: "电话号码", detail: "138 0571 4462", private: "contacts"}
        - {row: "邮箱", detail: "lifeng.chen@example.com", private: "contacts"}
        - {row: "标签", detail: "同事"}
        - {button: "发消息"}
    - level: 2
      title: "位置共享"
      widgets:
        - {text: "2人正在共享位置"}
        - {row: "我的位置", detail: "杭州市西湖区文三路259号附近", private: "location"}
        - {row: "小雯", detail: "翠苑一区北门，距你320米", private: "location"}
        - {button: "退出共享"}
    - level: 2
      title: "“青鸟”想要使用麦克风"
      dialog: true
      widgets:
        - {text: "用于发送语音消息和语音通话"}
        - {button: "仅在使用中允许"}
        - {button: "禁止"}
    - level: 2
      title: "账号登录"
      widgets:
        - {field: "手机号", value: "15906713028", private: "contacts"}
        - {password: "请输入密码", value: ""}
        - {button: "登录"}
        - {button: "找回密码"}
    - level: 2
      title: "红包详情"
      widgets:
        - {text: "大舅的红包"}
        - {text: "200.00元", private: "financial"}
        - {text: "已存入零钱，可直接消费"}
        - {button: "回复表情"}
    - level: 1
      title: "我"
      widgets:
        - {text: "一只柚子"}
        - {row: "收藏"}
        - {row: "相册"}
        - {row: "卡包"}
        - {row: "设置"}
    - level: 0
      title: "表情商店"
      widgets:
        - {row: "打工小熊", detail: "免费"}
        - {row: "新年快乐第二弹", detail: "6元"}
        - {row: "元气兔", detail: "免费"}
        - {button: "查看更多"}
    - level: 0
      title: "扫一扫"
      widgets:
        - {text: "将二维码放入框内，即可自动扫描"}
        - {button: "轻触照亮"}
        - {button: "相册"}
    - level: 0
      title: "城市晚报"
      widgets:
        - {text: "地铁19号线明日起延长运营"}
        - {text: "末班车推迟至23:30，全程票价不变。"}
        - {text: "阅读 5.6万"}
        - {button: "分享"}
- package: "cn.example.jintongbao"
  language: "zh"
  screens:
    - level: 2
      title: "我的资产"
      widgets:
        - {text: "总资产（元）"}
        - {text: "86,420.37", private: "financial"}
        - {row: "昨日收益", detail: "+4.62", private: "financial"}
        - {row: "稳健理财", detail: "50,000.00", private: "financial"}
        - {button: "转入"}
    - level: 2
      title: "账单"
      widgets:
        - {text: "12月"}
        - {row: "鲜丰果园", detail: "-36.80", private: "financial"}
        - {row: "转账-来自王磊", detail: "+1,500.00", private: "financial"}
        - {row: "房租", detail: "-3,200.00", private: "financial"}
        - {button: "筛选"}
    - level: 2
      title: "请输入支付密码"
      dialog: true
      widgets:
        - {text: "向 老街面馆 付款"}
        - {text: "¥28.00", private: "financial"}
        - {row: "付款方式", detail: "储蓄卡(6618)", private: "financial"}
        - {password: "支付密码", value: ""}
    - level: 2
      title: "添加银行卡"
      widgets:
        - {field: "持卡人", value: "孙雅琴"}
        - {field: "卡号", value: "6222 0210 0458 7736 190", private: "financial"}
        - {field: "预留手机号", value: "186 2150 7743", private: "contacts"}
        - {button: "同意协议并验证"}
    - level: 2
      title: "实名信息"
      widgets:
        - {text: "已认证"}
        - {row: "姓名", detail: "*雅琴"}
        - {row: "证件号码", detail: "3101**********4526", private: "identity"}
        - {row: "职业", detail: "专业技术人员"}
        - {button: "更新证件"}
    - level: 2
      title: "我的借款"
      widgets:
        - {row: "本月应还", detail: "¥1,286.40", private: "financial"}
        - {row: "剩余本金", detail: "¥14,000.00", private: "financial"}
        - {text: "还款日为每月10日"}
        - {button: "提前还款"}
    - level: 2
      title: "安全校验"
      widgets:
        - {text: "短信已发送至 186****7743", private: "contacts"}
        - {field: "短信验证码", value: "730418", private: "credentials"}
        - {button: "确定"}
    - level: 1
      title: "支付设置"
      widgets:
        - {row: "修改支付密码"}
        - {row: "指纹支付", detail: "已开启"}
        - {row: "扣款顺序"}
        - {row: "免密支付管理"}
    - level: 0
      title: "金通贷"
      widgets:
        - {text: "最高可借200,000元"}
        - {text: "年化利率7.2%起，1千元借1天仅0.2元"}
        - {text: "贷款有风险，借款需谨慎"}
        - {button: "了解详情"}
    - level: 0
      title: "行情"
      widgets:
        - {row: "上证指数", detail: "3,286.41 +0.52%"}
        - {row: "黄金", detail: "618.30元/克"}
        - {row: "美元兑人民币", detail: "7.1264"}
        - {button: "刷新"}
    - level: 0
      title: "防骗课堂"
      widgets:
        - {text: "凡是索要验证码、银行卡密码的都是诈骗"}
        - {text: "如有疑问请拨打官方客服 400-555-0188"}
        - {button: "下一篇"}
- package: "cn.example.kanghe"
  language: "zh"
  screens:
    - level: 2
      title: "检验报告"
      widgets:
        - {text: "血常规"}
        - {row: "白细胞计数", detail: "11.8 ↑", private: "health"}
        - {row: "血红蛋白", detail: "102 g/L ↓", private: "health"}
        - {row: "血小板", detail: "236", private: "health"}
        - {button: "下载报告"}
    - level: 2
      title: "门诊病历"
      widgets:
        - {row: "主诉", detail: "反复胃痛两月余，夜间加重", private: "health"}
        - {row: "诊断", detail: "十二指肠溃疡", private: "health"}
        - {row: "过敏史", detail: "青霉素", private: "health"}
        - {text: "接诊医生：高建民"}
    - level: 2
      title: "就诊人管理"
      widgets:
        - {text: "刘桂芳"}
        - {row: "身份证", detail: "420106196508124428", private: "identity"}
        - {row: "就诊卡号", detail: "0038217745", private: "identity"}
        - {row: "联系电话", detail: "13707184520", private: "contacts"}
        - {button: "添加就诊人"}
    - level: 2
      title: "我的处方"
      widgets:
        - {row: "盐酸二甲双胍片 0.5g", detail: "每日两次，随餐服用", private: "health"}
        - {row: "苯磺酸氨氯地平片 5mg", detail: "每日一次", private: "health"}
        - {text: "处方三日内有效"}
        - {button: "去购药"}
    - level: 2
      title: "图文问诊"
      widgets:
        - {text: "医生您好，我怀孕12周，这两天有点出血", private: "health"}
        - {text: "量多吗？有没有腹痛？", private: "messages"}
        - {text: "14:08"}
        - {field: "请描述您的情况", value: ""}
        - {button: "发送"}
    - level: 2
      title: "门诊缴费"
      widgets:
        - {row: "医保统筹支付", detail: "¥186.20", private: "financial"}
        - {row: "个人自付", detail: "¥74.30", private: "financial"}
        - {text: "请在30分钟内完成"}
        - {button: "确认支付"}
    - level: 1
      title: "个人中心"
      widgets:
        - {text: "用户_桂花香"}
        - {row: "我的挂号"}
        - {row: "报告查询"}
        - {row: "地址管理"}
        - {row: "账号与安全"}
    - level: 0
      title: "糖尿病患者怎么吃"
      widgets:
        - {text: "健康科普 · 阅读2.3万"}
        - {text: "正常空腹血糖为3.9至6.1 mmol/L。"}
        - {text: "主食宜粗细搭配，少喝含糖饮料。"}
        - {button: "收藏"}
    - level: 0
      title: "医院介绍"
      widgets:
        - {text: "康和第一医院 三级甲等"}
        - {row: "地址", detail: "武汉市武昌区临江大道168号"}
        - {row: "咨询电话", detail: "027-55501200"}
        - {button: "来院导航"}
    - level: 0
      title: "选择科室"
      widgets:
        - {row: "消化内科"}
        - {row: "皮肤科"}
        - {row: "妇产科"}
        - {row: "精神心理科"}
- package: "cn.example.fantuan"
  language: "zh"
  screens:
    - level: 2
      title: "提交订单"
      widgets:
        - {row: "锦绣花园7栋2单元1103", detail: "赵先生 177****2096", private: "location"}
        - {row: "黄焖鸡米饭 ×1", detail: "¥22"}
        - {row: "送达时间", detail: "约12:25"}
        - {button: "去支付"}
    - level: 2
      title: "收货地址"
      widgets:
        - {row: "成都市武侯区科华北路62号3栋501", detail: "家", private: "location"}
        - {row: "天府三街199号B座18楼前台", detail: "公司", private: "location"}
        - {button: "新增收货地址"}
    - level: 2
      title: "联系骑手"
      widgets:
        - {text: "我到楼下了，门禁进不去", private: "messages"}
        - {text: "放门卫那儿吧，我马上下来", private: "messages"}
        - {text: "已读"}
        - {field: "说点什么", value: ""}
    - level: 2
      title: "开启定位服务"
      dialog: true
      widgets:
        - {text: "饭团需要获取你的位置，以便推荐附近的商家"}
        - {button: "去开启"}
        - {button: "暂不"}
    - level: 2
      title: "收银台"
      widgets:
        - {text: "支付剩余时间 14:52"}
        - {text: "¥47.50", private: "financial"}
        - {row: "信用卡 尾号3309", private: "financial"}
        - {row: "其他支付方式"}
        - {button: "确认付款"}
    - level: 2
      title: "更换手机号"
      widgets:
        - {text: "当前绑定：177 8052 2096", private: "contacts"}
        - {field: "新手机号", value: ""}
        - {button: "获取验证码"}
    - level: 1
      title: "购物车"
      widgets:
        - {row: "酸菜鱼小份", detail: "¥39"}
        - {row: "米饭 ×2", detail: "¥4"}
        - {text: "另需配送费¥3"}
        - {button: "去结算"}
    - level: 1
      title: "搜索"
      widgets:
        - {field: "搜索商家或菜品", value: ""}
        - {text: "历史搜索"}
        - {button: "麻辣烫"}
        - {button: "生椰拿铁"}
        - {button: "清空"}
    - level: 0
      title: "商家信息"
      widgets:
        - {text: "蜀香小馆（玉林店）"}
        - {row: "商家地址", detail: "武侯区玉林南路15号"}
        - {row: "商家电话", detail: "028-55501367"}
        - {row: "营业时间", detail: "10:00-22:00"}
    - level: 0
      title: "评价"
      widgets:
        - {text: "4.7分"}
        - {row: "匿名用户", detail: "分量很足，送到还是热的"}
        - {row: "爱吃辣的猫", detail: "有点咸，下次备注少盐"}
        - {text: "商家回复：感谢支持，欢迎再来！"}
    - level: 0
      title: "今日特价"
      widgets:
        - {row: "招牌牛肉面", detail: "¥15.9 月售2000+"}
        - {row: "杨枝甘露", detail: "¥9.9 限1份"}
        - {text: "满30减8"}
        - {button: "马上抢"}
- package: "cn.example.yunguitrip"
  language: "zh"
  screens:
    - level: 2
      title: "乘车人"
      widgets:
        - {row: "何思远", detail: "二代身份证 5101**********0317", private: "identity"}
        - {row: "何小朵（儿童）", detail: "护照 EJ4820916", private: "identity"}
        - {button: "添加乘车人"}
    - level: 2
      title: "我的行程"
      widgets:
        - {row: "1月9日 G8512 成都东—西安北", detail: "08:14开 06车12F", private: "location"}
        - {row: "1月9日入住 雁塔云舍酒店", detail: "1208房", private: "location"}
        - {button: "改签"}
        - {button: "退票"}
    - level: 2
      title: "填写订单"
      widgets:
        - {text: "豪华大床房 1晚"}
        - {field: "住客姓名", value: "何思远"}
        - {field: "联系手机", value: "180 0806 5521", private: "contacts"}
        - {field: "电子邮箱", value: "hesy88@example.cn", private: "contacts"}
        - {button: "下一步"}
    - level: 2
      title: "签证资料"
      widgets:
        - {field: "护照号码", value: "E73051284", private: "identity"}
        - {field: "出生日期", value: "1988-03-17", private: "identity"}
        - {field: "现居住地", value: "成都市锦江区东大街99号2-1504", private: "location"}
        - {field: "月收入", value: "18000", private: "financial"}
        - {button: "保存"}
    - level: 2
      title: "允许“云轨”访问照片和视频吗？"
      dialog: true
      widgets:
        - {text: "用于上传证件照片"}
        - {button: "全部允许"}
        - {button: "选择照片"}
        - {button: "不允许"}
    - level: 2
      title: "设置登录密码"
      widgets:
        - {password: "新密码", value: "Hsy@0317go", private: "credentials"}
        - {password: "再次输入", value: "Hsy@0317go", private: "credentials"}
        - {text: "8至20位，须包含字母和数字"}
        - {button: "完成"}
    - level: 1
      title: "登录享会员价"
      dialog: true
      widgets:
        - {text: "新用户登录立领100元礼包"}
        - {button: "立即登录"}
        - {button: "随便看看"}
    - level: 0
      title: "北京—上海"
      widgets:
        - {row: "G1 07:00—11:29", detail: "二等座 ¥662 有票"}
        - {row: "G3 08:00—12:32", detail: "二等座 ¥662 候补"}
        - {button: "只看高铁"}
    - level: 0
      title: "古城墙景区"
      widgets:
        - {text: "成人票 ¥54"}
        - {text: "西安市碑林区南大街1号"}
        - {text: "入园须携带本人身份证，65岁以上免票"}
        - {button: "查看攻略"}
    - level: 0
      title: "退改规则"
      widgets:
        - {text: "开车前8天以上退票不收手续费"}
        - {text: "不足24小时按票价20%计"}
        - {button: "知道了"}
    - level: 0
      title: "航班动态"
      widgets:
        - {text: "YG5137 上海虹桥—厦门高崎"}
        - {row: "计划起飞", detail: "13:45"}
        - {row: "登机口", detail: "C52"}
        - {button: "关注航班"}
- package: "cn.example.minbantong"
  language: "zh"
  screens:
    - level: 2
      title: "社保查询"
      widgets:
        - {row: "社会保障号码", detail: "370202199211053318", private: "identity"}
        - {row: "缴费基数", detail: "7,860元", private: "financial"}
        - {row: "养老个人账户累计", detail: "52,317.44", private: "financial"}
        - {button: "打印参保证明"}
    - level: 2
      title: "住房公积金"
      widgets:
        - {row: "账户余额", detail: "63,905.18元", private: "financial"}
        - {row: "月缴存额", detail: "1,886元", private: "financial"}
        - {row: "状态", detail: "正常"}
        - {button: "申请提取"}
    - level: 2
      title: "电子驾驶证"
      widgets:
        - {text: "马俊杰"}
        - {row: "档案编号", detail: "370200481926", private: "identity"}
        - {row: "住址", detail: "青岛市市南区宁夏路112号4户", private: "location"}
        - {row: "准驾车型", detail: "C1"}
        - {button: "刷新二维码"}
    - level: 2
      title: "我的车辆"
      widgets:
        - {row: "鲁B·7K52Q", detail: "小型汽车", private: "identity"}
        - {row: "车架号", detail: "LSGKB54H8JA209417", private: "identity"}
        - {button: "违法查询"}
    - level: 2
      title: "年度个税汇算"
      widgets:
        - {row: "全年收入", detail: "142,600.00", private: "financial"}
        - {row: "已缴税额", detail: "4,318.00", private: "financial"}
        - {row: "应退税额", detail: "860.00", private: "financial"}
        - {button: "申请退税"}
    - level: 2
      title: "人脸识别授权"
      dialog: true
      widgets:
        - {text: "本服务需调用摄像头采集您的面部信息，用于核验身份。"}
        - {button: "同意并继续"}
        - {button: "拒绝"}
    - level: 2
      title: "接种记录"
      widgets:
        - {row: "乙肝疫苗 第3剂", detail: "2024-06-11 已接种", private: "health"}
        - {row: "狂犬疫苗 第2剂", detail: "2026-08-03 已接种", private: "health"}
        - {button: "导出"}
    - level: 1
      title: "设置"
      widgets:
        - {row: "长辈模式", detail: "未开启"}
        - {row: "消息通知"}
        - {row: "修改密码"}
        - {row: "注销账号"}
    - level: 0
      title: "身份证换领指南"
      widgets:
        - {text: "所需材料：原居民身份证、户口簿"}
        - {row: "工本费", detail: "20元"}
        - {row: "办理地点", detail: "市南区福州南路17号市民中心"}
        - {row: "咨询热线", detail: "12345"}
    - level: 0
      title: "通知公告"
      widgets:
        - {row: "关于调整最低工资标准的通知", detail: "2026-12-28"}
        - {row: "春节期间办事大厅开放安排", detail: "2027-01-03"}
        - {button: "更多"}
    - level: 0
      title: "办件进度"
      widgets:
        - {row: "受理编号", detail: "SN202701040003872"}
        - {row: "事项", detail: "路灯报修"}
        - {row: "当前环节", detail: "已派单"}
        - {button: "返回首页"}
- package: "cn.example.xunlian"
  language: "zh"
  screens:
    - level: 2
      title: "最近通话"
      widgets:
        - {row: "139 2245 8816", detail: "广东广州 未接来电", private: "contacts"}
        - {row: "老婆", detail: "手机 135 3360 1274", private: "contacts"}
        - {row: "020-55501482", detail: "呼出 2分13秒", private: "contacts"}
        - {button: "拨号"}
    - level: 2
      title: "通知短信"
      widgets:
        - {text: "【南岭银行】您尾号5027的账户1月3日入账9,650.00元，余额21,304.18元。", private: "financial"}
        - {text: "上午10:02"}
        - {field: "短信", value: ""}
        - {button: "发送"}
    - level: 2
      title: "10690557"
      widgets:
        - {text: "【云盘】验证码 618204，5分钟内有效，请勿告知他人。", private: "credentials"}
        - {text: "刚刚"}
        - {button: "复制验证码"}
    - level: 2
      title: "信息"
      widgets:
        - {row: "二姐", detail: "爸的生日你回不回来？", private: "messages"}
        - {row: "小区驿站", detail: "您的包裹已到，凭取件码8-3-2041领取", private: "messages"}
        - {row: "黄教练", detail: "明早八点练科二，别迟到", private: "messages"}
        - {button: "新建"}
    - level: 2
      title: "新建联系人"
      widgets:
        - {field: "姓名", value: "吴师傅 修空调"}
        - {field: "电话", value: "13602884195", private: "contacts"}
        - {field: "备注", value: ""}
        - {button: "保存"}
    - level: 2
      title: "权限申请"
      dialog: true
      widgets:
        - {text: "是否允许“讯联”读取通话记录和短信？"}
        - {button: "始终允许"}
        - {button: "拒绝"}
    - level: 1
      title: "骚扰拦截"
      widgets:
        - {row: "拦截陌生号码", detail: "关闭"}
        - {row: "黑名单"}
        - {row: "短信关键词"}
        - {row: "拦截通知", detail: "开启"}
    - level: 0
      title: "拨号"
      widgets:
        - {button: "1"}
        - {button: "2 ABC"}
        - {button: "3 DEF"}
        - {button: "4 GHI"}
        - {button: "5 JKL"}
        - {button: "6 MNO"}
        - {button: "呼叫"}
    - level: 0
      title: "常用号码"
      widgets:
        - {row: "火警", detail: "119"}
        - {row: "急救中心", detail: "120"}
        - {row: "供电服务", detail: "95598"}
        - {row: "消费者投诉", detail: "12315"}
    - level: 0
      title: "流量包"
      widgets:
        - {row: "10GB 七天包", detail: "15元"}
        - {row: "30GB 月包", detail: "40元"}
        - {text: "订购后立即生效，到期自动失效"}
        - {button: "查看规则"}
- package: "cn.example.xiaoyuanqiao"
  language: "zh"
  screens:
    - level: 2
      title: "学籍信息"
      widgets:
        - {text: "林子涵 五年级2班"}
        - {row: "学籍号", detail: "G350102201604180629", private: "identity"}
        - {row: "出生年月", detail: "2016年4月18日", private: "identity"}
        - {row: "家庭住址", detail: "福州市鼓楼区杨桥中路46号8座302", private: "location"}
    - level: 2
      title: "家长通讯录"
      widgets:
        - {row: "林子涵妈妈", detail: "13959106632", private: "contacts"}
        - {row: "郑浩然爸爸", detail: "18060472215", private: "contacts"}
        - {row: "班主任 叶老师", detail: "yelaoshi@example.edu.cn", private: "contacts"}
        - {field: "搜索姓名", value: ""}
    - level: 2
      title: "叶老师"
      widgets:
        - {text: "子涵最近上课总走神，家里有什么情况吗", private: "messages"}
        - {text: "谢谢老师，我晚上跟她聊聊", private: "messages"}
        - {text: "周二 16:40"}
        - {field: "请输入", value: ""}
        - {button: "发送"}
    - level: 2
      title: "请假申请"
      widgets:
        - {row: "类型", detail: "病假"}
        - {field: "请假事由", value: "发烧39度，医院确诊甲流，需休息三天", private: "health"}
        - {row: "开始日期", detail: "1月5日"}
        - {button: "提交"}
    - level: 2
      title: "校园卡"
      widgets:
        - {row: "卡内余额", detail: "¥132.50", private: "financial"}
        - {row: "第一食堂 午餐", detail: "-12.00", private: "financial"}
        - {row: "家长充值", detail: "+200.00", private: "financial"}
        - {button: "充值"}
    - level: 2
      title: "学生体检"
      widgets:
        - {row: "身高 / 体重", detail: "143cm / 36.5kg", private: "health"}
        - {row: "裸眼视力", detail: "左4.7 右4.6", private: "health"}
        - {row: "口腔", detail: "龋齿2颗", private: "health"}
        - {button: "查看往年"}
    - level: 1
      title: "编辑资料"
      widgets:
        - {row: "头像"}
        - {row: "昵称", detail: "涵涵妈"}
        - {row: "个性签名", detail: "陪伴是最好的教育"}
        - {button: "保存"}
    - level: 1
      title: "通用"
      widgets:
        - {row: "字体大小", detail: "标准"}
        - {row: "夜间免打扰", detail: "22:00至07:00"}
        - {row: "清除缓存", detail: "86.4MB"}
    - level: 0
      title: "本周食谱"
      widgets:
        - {row: "周一", detail: "红烧排骨、清炒西兰花"}
        - {row: "周二", detail: "番茄炒蛋、紫菜汤"}
        - {row: "周三", detail: "咖喱鸡饭"}
    - level: 0
      title: "数学练习"
      widgets:
        - {text: "第3题"}
        - {text: "小明有50元，买3本笔记本花了18元，还剩多少元？"}
        - {field: "填写答案", value: ""}
        - {button: "下一题"}
    - level: 0
      title: "校历"
      widgets:
        - {row: "期末考试", detail: "1月18日至20日"}
        - {row: "寒假开始", detail: "1月25日"}
        - {row: "开学报到", detail: "2月22日"}
