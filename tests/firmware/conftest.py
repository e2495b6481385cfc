import pytest

from pybadge_solitaire.emulator.firmware import read_firmware
from pybadge_solitaire.host.errors import UserError


@pytest.fixture(scope="session")
def firmware(request):
    try:
        return read_firmware(
            request.config.invocation_params.dir / request.config.getoption("--firmware")
        )
    except (UserError, OSError) as error:
        pytest.fail(str(error), pytrace=False)
