"""Shows that `.ci/floors` and `.ci/api` fail on each kind of break that they are there to catch."""

import runpy
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
API = runpy.run_path(str(ROOT / ".ci/api"))


class Floors(unittest.TestCase):
    """Each test adds a line to a copy of the real sources."""

    def problems_with(self, file, line):
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder)
            shutil.copytree(ROOT / "crates", copy / "crates")
            (copy / "docs").mkdir()
            shutil.copy(ROOT / "docs/architecture.md", copy / "docs")
            with (copy / "crates" / file).open("a") as source:
                source.write(line)
            done = subprocess.run(
                [sys.executable, ROOT / ".ci/floors", copy], capture_output=True, text=True, check=False
            )
        self.assertEqual(done.returncode != 0, bool(done.stderr))
        return done.stderr

    def test_an_upward_import_fails_however_it_is_written(self):
        for line in [
            "use crate::driver;",
            "use crate::{origin::Origin, driver::{self as up, drain}};",
            "use super::driver::*;",
            "fn call(world: &mut World) { crate::driver::drain(world, DrainLimit::All) }",
            "mod inner { use super::super::driver; }",
        ]:
            with self.subTest(line):
                problems = self.problems_with("reward_plugin/src/queue.rs", line)
                self.assertRegex(problems, r"queue\.rs:\d+: `queue` on floor 1 imports `driver` from floor 6")

    def test_the_prelude_is_no_way_around(self):
        problems = self.problems_with("reward_plugin/src/queue.rs", "use crate::prelude::Chest;")
        self.assertIn("imports `lib` from floor 7", problems)

    def test_an_upward_import_in_the_core_fails(self):
        problems = self.problems_with("reward_core/src/words/id.rs", "use crate::loot::Loot;")
        self.assertIn("`words::id` on floor 0 imports `loot` from floor 3", problems)

    def test_a_circle_within_a_floor_fails(self):
        problems = self.problems_with("reward_plugin/src/shop.rs", "use crate::building::Building;")
        self.assertIn("`shop` imports `building`", problems)
        self.assertIn("`building` imports `shop`", problems)

    def test_a_module_without_a_floor_fails(self):
        self.assertIn("give `utils` a floor", self.problems_with("reward_plugin/src/utils.rs", ""))

    def test_comments_text_and_unit_tests_may_name_any_floor(self):
        lines = '// crate::driver\nconst A: &str = "crate::driver";\n#[cfg(test)]\nmod tests { use crate::driver; }'
        self.assertEqual(self.problems_with("reward_plugin/src/queue.rs", lines), "")


class Api(unittest.TestCase):
    """Each test changes a small crate, and holds rustdoc's pages for it against those of the original."""

    RELEASED = """
        #[non_exhaustive]
        pub enum Request {
            #[non_exhaustive]
            Open { site: u32, looter: u8 },
            #[non_exhaustive]
            Fill { site: u32 },
        }
        pub struct Roll { drops: Vec<u8> }
    """

    def listing(self, source):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "game.rs").write_text(source)
            subprocess.run(["rustdoc", "game.rs", "--edition=2024", "-o", "."], cwd=folder, check=True)
            return API["public_api"](Path(folder), "game")

    def broken_by(self, old, new):
        changed = self.RELEASED.replace(old, new)
        self.assertNotEqual(changed, self.RELEASED)
        return API["broken_promises"](self.listing(self.RELEASED), self.listing(changed))

    def test_a_first_field_that_changes_fails_though_another_variant_has_its_like(self):
        for new in ["Open { place: u32,", "Open { site: u64,", "Open {"]:
            with self.subTest(new):
                self.assertEqual(self.broken_by("Open { site: u32,", new), ["game::Request::Open: site: u32"])

    def test_a_lost_send_fails(self):
        broken = self.broken_by("Vec<u8>", "std::sync::MutexGuard<'static, u8>")
        self.assertEqual(broken, ["game::Roll: impl Send for Roll"])

    def test_a_lost_sync_fails(self):
        broken = self.broken_by("Vec<u8>", "std::sync::mpsc::Receiver<u8>")
        self.assertEqual(broken, ["game::Roll: impl Sync for Roll"])

    def test_a_new_field_or_a_private_change_passes(self):
        self.assertEqual(self.broken_by("Open {", "Open { key: u64,"), [])
        self.assertEqual(self.broken_by("drops: Vec<u8>", "rewards: String"), [])


if __name__ == "__main__":
    unittest.main()
