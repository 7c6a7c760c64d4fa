from campaign.journal import prose


def test_a_table_wider_than_twelve_columns_stays_text():
    pages = [prose.html(f"{'|a' * n}|\n{'|-' * n}|", max) for n in (12, 13)]
    assert ["<table>" in page for page in pages] == [True, False]
