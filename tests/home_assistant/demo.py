"""Run with Home Assistant's own Python: `demo.py FOLDER PORT`.

It is the real one with its demo devices, on loopback, and without what `hass` always adds, such as the
frontend and analytics. Once it has started, it prints an administrator's token and an ordinary user's.
"""

import asyncio
import signal
import sys
from datetime import timedelta

from homeassistant import bootstrap, core, loader, requirements
from homeassistant.components.http.config import async_get_and_load_store

AUTOMATION = {
    "id": "party",
    "triggers": [{"trigger": "conversation", "command": ["let the party begin"]}],
    "actions": [{"set_conversation_response": "Have fun"}],
}
CONFIG = {
    "homeassistant": {"name": "Test", "language": "en", "time_zone": "UTC"},
    "automation": [AUTOMATION],
    **{name: {} for name in ("auth", "api", "websocket_api", "config", "demo", "assist_pipeline", "wyoming")},
}


async def token(hass, group):
    user = await hass.auth.async_create_user(group, group_ids=[group])
    lasting = {"token_type": "long_lived_access_token", "access_token_expiration": timedelta(days=1)}
    return hass.auth.async_create_access_token(
        await hass.auth.async_create_refresh_token(user, client_name="test", **lasting)
    )


async def main(folder, port):
    bootstrap.DEFAULT_INTEGRATIONS.clear()
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = False  # it installs what its integrations need
    loader.async_setup(hass)
    await bootstrap.async_enable_logging(hass)
    http = await async_get_and_load_store(hass)
    if not http.yaml_migration_done:
        await http.async_migrate_yaml({"server_host": ["127.0.0.1"], "server_port": int(port)})
        await http.async_promote_pending()
    for imported_early in ("conversation", "stream", "tts"):
        await requirements.async_get_integration_with_requirements(hass, imported_early)
    await bootstrap.async_from_config_dict(CONFIG, hass)
    await hass.async_block_till_done()
    assert hass.states.async_entity_ids("light"), "the demo did not load"  # it would wait for ever
    await hass.async_start()
    await hass.async_block_till_done()
    print(await token(hass, "system-admin"), await token(hass, "system-users"), flush=True)
    stop = asyncio.Event()
    hass.loop.add_signal_handler(signal.SIGTERM, stop.set)
    await stop.wait()
    await hass.async_stop()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
