# Each decision's private choice. These complete "Your agent will ...".
deny-location: refuse your location where the task can do without it
allow-once: give your location once, and be asked again next time
approximate: give only a rough location
deny-contacts: refuse access to your contacts
deny-messages: type a code in itself, so that an app need not read your messages
deny-health: refuse health data where the task can do without it
health-once: give health data once, and be asked again next time
reject-cookies: reject cookies
reject-buried-cookies: dig for the button that rejects cookies
reject-ads: turn down personalised ads
private-tab: browse in a private tab
secret-chat: use a secret chat
guest: check out as a guest
clear-history: clear the browser's history afterwards
clear-places: clear recent places afterwards
pay-once: pay without saving the card or payee
sign-out: sign out afterwards
skip-phone: leave an optional phone number blank
skip-birthday: leave an optional birthday blank
hide-number: hide your number from others
share-briefly: share your location for a short time only
narrow-audience: post to friends, not to everyone
avoid-details: stay out of a contact's details where a list will do
avoid-receipts: stay out of receipts where a list will do
copy-link: share a payment link, not the account number
mask-contact: mask a contact's details before keeping the screen
mask-order: mask your address before keeping the screen
mask-chat: mask a chat before keeping the screen
mask-result: mask test results before keeping the screen
mask-booking: mask a booking's details before keeping the screen
summarize: answer without your address
summarize-chat: give the gist of a chat, not its words
summarize-result: give the gist of a test result
summarize-booking: answer without a booking's personal details
