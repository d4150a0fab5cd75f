import pytest

pytest.register_assert_rewrite("faults.clients", "faults.crowd")
