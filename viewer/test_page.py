"""Works the pages of c_tests/recorder.c with real input, and checks what a person would see."""

import io
import itertools
import math
import os
import shutil
import unittest
from pathlib import Path

from PIL import Image, ImageChops
from playwright.sync_api import expect, sync_playwright

PAGES = Path(os.environ["RIPOSTE_PAGES"])
# No network, and WebGL without a graphics card.
OPTIONS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
]
GREEN, SELECTED = (0, 255, 0), (255, 47, 176)


def setUpModule():
    global browser
    playwright = sync_playwright().start()
    browser = playwright.chromium.launch(
        executable_path=shutil.which(os.environ["RIPOSTE_BROWSER"]), args=OPTIONS
    )
    expect.set_options(timeout=30_000)
    unittest.addModuleCleanup(playwright.stop)
    unittest.addModuleCleanup(browser.close)


def differs(a, b):
    return ImageChops.difference(a, b).getbbox() is not None


def has_hue(picture, color):
    """Whether a face has this colour under some light."""

    def is_like(pixel):
        light = max(pixel) / 255
        return light > 0.5 and all(
            abs(own - light * part) < 6 for own, part in zip(pixel, color, strict=True)
        )

    return sum(count for count, pixel in picture.getcolors(1 << 20) if is_like(pixel)) > 50


class Space(unittest.TestCase):
    dimension = 3

    @classmethod
    def setUpClass(cls):
        cls.context = browser.new_context(has_touch=True)
        cls.addClassCleanup(cls.context.close)
        cls.page, cls.errors = cls.context.new_page(), []
        cls.page.on("pageerror", lambda error: cls.errors.append(error))
        cls.address = (PAGES / f"recorder_{cls.dimension}d.html").as_uri()

    def setUp(self):
        self.page.set_viewport_size({"width": 900, "height": 600})
        self.page.goto("about:blank")
        self.page.goto(self.address + "#0")

    def tearDown(self):
        self.assertEqual(self.errors, [])

    def sees_frame(self, frame):
        expect(self.page.locator("#frame")).to_have_text(f"Frame {frame} of 60")

    def go_to(self, frame):
        self.page.locator("#scrub").fill(str(frame))

    def picture(self):
        """The canvas as it is drawn, without the labels and the inspector."""
        box = self.page.locator("#scene").bounding_box()
        shot = self.page.screenshot(clip=box, style="#labels, #inspector { visibility: hidden }")
        return Image.open(io.BytesIO(shot)).convert("RGB")

    def place_of(self, *point):
        x, y, _ = self.page.evaluate("point => player.camera.project(point)", point)
        return x, y + self.page.locator("#scene").bounding_box()["y"]

    def facts(self):
        names, texts = (self.page.locator(f"#facts {tag}").all_inner_texts() for tag in ("dt", "dd"))
        return dict(zip(names, texts, strict=True))

    def test_every_frame_has_its_link(self):
        walk = """async () => {
            const seen = [], text = id => document.getElementById(id).textContent;
            for (let frame = 60; frame >= 0; frame--) {
                location.hash = (frame / 60).toFixed(2);
                await new Promise(resolve => addEventListener("hashchange", resolve, {once: true}));
                seen.unshift([text("frame"), text("time")]);
            }
            return seen;
        }"""
        expected = [[f"Frame {frame} of 60", f"{frame / 60:.2f} s"] for frame in range(61)]
        self.assertEqual(self.page.evaluate(walk), expected)
        for _ in range(35):
            self.page.keyboard.press("ArrowRight")
        expect(self.page).to_have_url(self.address + "#0.58")
        self.page.reload()
        self.sees_frame(35)
        self.page.goto(self.address + "#frame=7")
        self.sees_frame(7)

    def test_the_keys_work_after_each_control(self):
        for control in ["#play", "#show-contacts", "#scrub", "#forward", "#reset", "#peak-energy"]:
            self.page.click(control)
            self.page.keyboard.press("Home")
            self.page.keyboard.press("ArrowRight")
            self.sees_frame(1)
            for text in ["Pause", "Play"]:
                self.page.keyboard.press("Space")
                expect(self.page.locator("#play")).to_have_text(text)
        expect(self.page.locator("#show-contacts")).not_to_be_checked()
        self.page.focus("#show-contacts")
        self.page.keyboard.press("Tab")
        self.page.keyboard.press("Space")
        expect(self.page.locator("#show-joints")).not_to_be_checked()

    def test_each_switch_hides_its_own_things(self):
        self.go_to(60)
        whole, middle = self.picture(), self.place_of(3, 1, 0)[0]
        self.page.screenshot(path=PAGES / f"recorder_{self.dimension}d.png")
        # The cube and its contacts are on the left, and the pendulum on the right.
        for switch, is_on_the_right in [("contacts", False), ("joints", True), ("visuals", True)]:
            self.page.click(f"#show-{switch}")
            left, _, right, _ = ImageChops.difference(whole, self.picture()).getbbox()
            self.assertTrue(left > middle - 90 if is_on_the_right else right < middle, switch)
            self.page.click(f"#show-{switch}")
        self.page.click("#show-marks")
        self.assertTrue(has_hue(whole, GREEN) and not has_hue(self.picture(), GREEN))
        self.page.click("#show-labels")
        expect(self.page.locator("#labels span")).to_have_count(0)

    def test_controls_and_picture_agree_after_coming_back(self):
        self.page.click("#show-marks")
        self.go_to(20)
        expect(self.page).to_have_url(self.address + "#0.33")
        self.page.goto("about:blank")
        self.page.go_back()
        self.sees_frame(20)
        expect(self.page.locator("#scrub")).to_have_value("20")
        self.assertEqual(has_hue(self.picture(), GREEN), self.page.is_checked("#show-marks"))

    def test_the_camera_zooms_to_the_pointer_and_comes_back(self):
        opening, front = self.picture(), (2.2, 0.6, 0.5 * (self.dimension - 2))
        before, other = self.place_of(*front), self.place_of(0, 3, 0)
        self.page.mouse.move(*before)
        self.page.mouse.wheel(0, -700)
        self.page.wait_for_function("player.isSteered")
        self.assertLess(math.dist(self.place_of(*front), before), 4)
        self.assertGreater(math.dist(self.place_of(0, 3, 0), before), 2 * math.dist(other, before))
        self.page.click("#reset")
        self.assertFalse(differs(opening, self.picture()))
        for key in ["w", "a", "Shift+S", "+", "-"]:
            self.page.keyboard.press(key)
            self.assertGreater(math.dist(self.place_of(0, 3, 1), other), 3, key)
            self.page.keyboard.press("r")
        self.assertEqual(self.place_of(0, 3, 0), other)

    def test_a_pinch_zooms_and_does_not_turn(self):
        session = self.context.new_cdp_session(self.page)
        before = self.page.evaluate("[player.camera.distance, player.camera.yaw]")
        for kind, spread in [("touchStart", 50), ("touchMove", 75), ("touchMove", 100), ("touchEnd", 0)]:
            points = [{"x": 450 + side * spread, "y": 250} for side in (-1, 1) if spread]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.page.wait_for_function(
            "distance => Math.abs(player.camera.distance / distance - 0.5) < 0.01", arg=before[0]
        )
        self.assertEqual(self.page.evaluate("player.camera.yaw"), before[1])

    def test_labels_stay_text_and_apart_in_a_narrow_window(self):
        self.page.set_viewport_size({"width": 360, "height": 640})
        self.go_to(10)
        labels = self.page.locator("#labels span")
        expect(self.page.locator("#title")).to_have_text("A <test>")
        self.assertIn('</script> "\\\né', labels.all_text_contents())
        self.page.screenshot(path=PAGES / f"recorder_{self.dimension}d_narrow.png")
        boxes = [label.bounding_box() for label in labels.all()]
        self.assertEqual([0 <= box["x"] <= 360 - box["width"] for box in boxes], [True] * 3)
        for a, b in itertools.combinations(boxes, 2):
            sides = [("x", "width"), ("y", "height")]
            self.assertTrue(any(a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in sides))
        before, (x, y) = self.picture(), (boxes[0]["x"] + 9, boxes[0]["y"] + 9)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x - 40, y)
        self.page.mouse.up()
        self.assertTrue(differs(before, self.picture()))

    def test_the_picture_returns_after_a_lost_context(self):
        before = self.picture()
        self.page.evaluate(
            "(window.lost = player.renderer.gl).getExtension('WEBGL_lose_context').loseContext()"
        )
        self.page.wait_for_function("player.renderer.gl != lost")
        self.assertFalse(differs(before, self.picture()))

    def test_a_clicked_body_is_inspected_and_followed(self):
        self.go_to(30)
        height = 3 - 9.81 / 8
        self.page.mouse.click(*self.place_of(0, height, 0))
        facts = self.facts()
        self.assertEqual((facts["Handle"], facts["User data"]), ("index 0, generation 0", "77"))
        self.assertEqual((facts["State"], facts["Contacts"]), ("awake", "none"))
        self.assertAlmostEqual(float(facts["Position"].split(", ")[1]), height, delta=0.03)
        self.assertAlmostEqual(float(facts["Velocity"].split(", ")[1]), -9.81 / 2, delta=0.001)
        self.assertTrue(has_hue(self.picture(), SELECTED))
        self.page.click("#follow")
        self.go_to(60)
        self.page.screenshot(path=PAGES / f"recorder_{self.dimension}d_inspector.png")
        scene = self.page.locator("#scene").bounding_box()
        self.assertLess(math.dist(self.place_of(0, 0.5, 0), (450, scene["y"] + scene["height"] / 2)), 2)
        # The floor gives it its weight for a step.
        expect(self.page.locator("#contacts li")).to_have_text([f"Collider 0 impulse {9.81 / 60:.2f}"])
        self.page.click("#contacts button")
        self.assertEqual(self.facts()["State"], "fixed")

    def test_soft_and_removed_bodies_are_inspected_too(self):
        self.page.mouse.click(*self.place_of(2, 0.5, 0))
        self.go_to(30)
        self.assertEqual(self.facts(), {"State": "not in this frame"})
        self.page.keyboard.press("Escape")
        expect(self.page.locator("#inspector")).to_be_hidden()
        self.go_to(12)
        self.page.mouse.click(*self.place_of(-6, 1 - 9.81 / 50, 0))
        self.assertAlmostEqual(float(self.facts()["Velocity"].split(", ")[1]), -9.81 / 5, delta=0.05)

    def test_the_plot_leads_to_the_peak(self):
        # The cube lands with 24.5 J after 42.8 steps, and the soft block after 19 with 4.8 J a corner.
        self.page.click("#peak-energy")
        peak = self.page.input_value("#scrub")
        self.assertIn(peak, ["18", "19"] if self.dimension == 3 else ["42", "43"])
        self.go_to(0)
        self.page.click("#plot", position={"x": 8 + 860 * int(peak) / 60 + 3, "y": 20})
        self.sees_frame(peak)
        self.page.click("#peak-stepTime")
        expect(self.page.locator("#peak-stepTime")).not_to_contain_text("Step 0 ms")

    def test_regions_have_their_shapes(self):
        def ends(frame, color):
            marks = self.page.evaluate("frame => chunks(recording.frames[frame].marks, 6)", frame)
            return [end[:3] for end in marks if end[4] == 0 and round(end[5] * 255) == color]

        depth = self.dimension - 2
        self.assertLess(min(math.dist(end, (4, 2, depth)) for end in ends(0, 1)), 1e-3)
        self.assertLess(min(math.dist(end, (2.25, 1.75, depth / 4)) for end in ends(0, 2)), 1e-3)
        self.assertEqual(ends(30, 2), [])
        corners = [(abs(x + 3.5), abs(y - 1.5), abs(z)) for x, y, z in ends(0, 3)]
        self.assertEqual(
            [math.dist(end, (0.5, 0.5, depth)) < 1e-3 for end in corners], [True] * (8 + 16 * depth)
        )
        self.assertTrue(all(math.isfinite(part) for end in ends(0, 4) for part in end))
        self.assertLess(
            math.dist(self.page.evaluate("recording.frames[0].dots.slice(0, 3)"), (-2, 0, 0)), 1e-3
        )
        # The floor, the cubes, the region's cube, the soft block, the round box and its ball.
        self.assertEqual(self.page.evaluate("recording.meshes.length"), 6)


class Plane(Space):
    dimension = 2


if __name__ == "__main__":
    unittest.main()
