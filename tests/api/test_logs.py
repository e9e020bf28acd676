import logging

import pytest

from app.observability.logs import JsonFormatter, TextFormatter


@pytest.mark.parametrize("formatter", [JsonFormatter(), TextFormatter()])
def test_a_failure_is_logged_by_type_and_place_without_its_message(formatter):
    try:
        int("the customer's words")
    except ValueError as error:
        line = formatter.format(
            logging.makeLogRecord(
                {"msg": "Failed", "levelno": 40, "levelname": "ERROR", "exc_info": (None, error, None)}
            )
        )
    assert ("ValueError" in line, "test_logs.py" in line, "customer" in line) == (True, True, False)
