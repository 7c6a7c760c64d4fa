"""Real processes, killed at bad moments. `make faults` runs these."""

import pytest

pytest.register_assert_rewrite("tests.faults.crew")
