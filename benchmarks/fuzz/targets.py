"""Every reader, with the inputs that it gets in a full run. Import it once Django is set up."""

from benchmarks.fuzz import archives, files, orders

TARGETS = {
    "campaign-orders": (orders.campaign_orders, 1000),
    "battle-orders": (orders.battle_orders, 1000),
    "assault-orders": (orders.assault_orders, 500),
    "order-files": (orders.order_files, 4000),
    "mails": (orders.mails, 500),
    "designs": (files.designs, 4000),
    "builder-designs": (files.builder_designs, 2000),
    "navies": (files.navy_files, 2000),
    "csv-maps": (files.csv_maps, 3000),
    "json-maps": (files.json_maps, 3000),
    "battle-scenarios": (files.battle_scenarios, 2000),
    "assault-scenarios": (files.assault_scenarios, 500),
    "exports-verified": (archives.exports_verified, 1000),
    "exports-imported": (archives.exports_imported, 400),
    "backups": (archives.backups_restored, 300),
}
