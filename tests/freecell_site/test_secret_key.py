from freecell_site.operations.data_dir import key_digest, replace_secret_key, secret_key


def test_only_a_key_that_a_database_may_need_is_kept_when_replaced(tmp_path):
    secret_key(tmp_path)
    replace_secret_key(tmp_path, "first")
    replace_secret_key(tmp_path, "second")
    kept = {path.name: path.read_text() for path in tmp_path.glob("secret_key*")}
    assert kept == {"secret_key": "second", f"secret_key.{key_digest('first')}": "first"}
