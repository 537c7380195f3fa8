"""The simulated apps. Their pages, and the tasks that are set in them."""

from tipo_vlm.sim.apps import browser, browser_tasks, contacts, shop, shop_tasks

APPS = (contacts.APP, shop.APP, browser.APP)
TEMPLATES = {template.name: template for tasks in (contacts, shop_tasks, browser_tasks) for template in tasks.TEMPLATES}
