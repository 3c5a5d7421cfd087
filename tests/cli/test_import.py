import json
import sys

import pytest

from tests.support.other_browsers import NOON, chromium_profile
from tests.support.site import article


@pytest.mark.skipif(sys.platform != "linux", reason="the profile is put where Linux keeps it")
def test_a_browser_is_listed_imported_by_name_and_fetched_on_request(run_clew, site, tmp_path):
    url = site.add(
        "/pilots", article("Pilots", "Harbour pilots moor behind the old breakwater every winter.")
    )
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": ""}
    chromium_profile(
        tmp_path / ".config/microsoft-edge/Default", [(url, "Pilots", NOON)], [("P", url)]
    ).close()
    assert "Edge (Default)" in run_clew("import", env=home).stdout
    assert "Imported 1 visit and 1 bookmark." in run_clew("import", "edge", env=home).stdout
    assert site.requests == []
    result = json.loads(run_clew("import", "--fetch-text", "--json", env=home).stdout)
    assert (result["fetched"]["remembered"], result["unfetched"]) == (1, 0)
    refused = run_clew("import", "firefox", env=home, check=False)
    assert refused.returncode == 1
    assert (
        refused.stderr == "clew: No Firefox profile was found. Name its folder, or a file exported from it.\n"
    )
