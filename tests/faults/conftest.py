import pytest

pytest.register_assert_rewrite("faults.clients", "faults.crowd")


@pytest.fixture
def anyio_backend():
    return "asyncio"
