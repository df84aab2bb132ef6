import platformdirs

from arstage.base.folders import data_folder, documents_folder, videos_folder


def test_the_data_folder_can_be_moved_and_is_not_made_by_asking(monkeypatch, tmp_path):
    monkeypatch.setenv("ARSTAGE_HOME", str(tmp_path / "mine"))
    assert data_folder() == tmp_path / "mine"
    assert not data_folder().exists()
    monkeypatch.delenv("ARSTAGE_HOME")
    assert data_folder().name == "arstage"


def test_missing_folders_fall_back_to_ones_that_exist(monkeypatch, tmp_path):
    monkeypatch.setattr(platformdirs, "user_videos_path", lambda: tmp_path / "Videos")
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path / "Documents")
    assert videos_folder().is_dir()
    (tmp_path / "Documents").mkdir()
    assert videos_folder() == documents_folder() == tmp_path / "Documents"
