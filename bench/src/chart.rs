//! The ratios of a group as bars, in a self-contained SVG with a background of its own.

use crate::docs::Both;
use crate::report::Comparison;
use crate::scenes::Group;
use crate::summary::mean_ratio;

const WIDTH: f64 = 760.0;
/// The plot's edges.
const LEFT: f64 = 166.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 104.0;
const ROW: f64 = 30.0;
const BAR: f64 = 11.0;

/// Blue, amber and red differ for most kinds of colour blindness, and misses have words as well.
const STYLE: &str = "text{font:12px sans-serif;fill:#1f2328}.title{font-size:16px;font-weight:bold}\
.value{font-size:10px}.strong{font-weight:bold}.paper{fill:#fff}.grid{stroke:#d8dee4}\
.mark{stroke:#1f2328;stroke-width:2}.met{fill:#2f7ed8}.missed{fill:#e69f00}.slower{fill:#d1242f}\
.plain{fill:#6e7781}.second{fill-opacity:.55}\
@media(prefers-color-scheme:dark){text{fill:#e6edf3}.paper{fill:#0d1117}.grid{stroke:#30363d}\
.mark{stroke:#e6edf3}.plain{fill:#9198a1}}";

struct Line {
    name: &'static str,
    target: f64,
    /// On one thread and on two, each with whether the work had the peers' quality.
    ratios: [Option<(f64, bool)>; 2],
}

struct Canvas {
    svg: String,
    /// The ratio at the right edge.
    most: f64,
}

/// In the manual's folder, if the group has a chart.
pub fn file_name(group: Group) -> Option<&'static str> {
    match group {
        Group::Main => Some("performance.svg"),
        Group::Game => Some("performance-game.svg"),
        _ => None,
    }
}

pub fn draw(rows: &[Both], group: Group) -> String {
    let judged = |c: &Comparison| Some((c.our_ratio()?, c.has_quality()));
    let mut lines: Vec<_> = (rows.iter())
        .map(|&(one, two)| Line {
            name: one.row.name,
            target: one.row.target,
            ratios: [judged(one), two.and_then(judged)],
        })
        .collect();
    let means = [mean_ratio(rows.iter().map(|row| row.0)), mean_ratio(rows.iter().filter_map(|row| row.1))];
    let ratios = means.map(|mean| mean.map(|mean| (mean, true)));
    lines.push(Line { name: "Geometric mean", target: group.target_mean().unwrap_or(1.0), ratios });

    let largest = lines.iter().flat_map(|line| line.ratios).flatten().map(|r| r.0).fold(1.0, f64::max);
    // With room for the longest bar's label.
    let mut canvas = Canvas { svg: String::new(), most: largest * 1.15 };
    let bottom = TOP + ROW * lines.len() as f64 + 8.0;
    canvas.legend();
    canvas.axis(bottom);
    for (index, line) in lines.iter().enumerate() {
        let is_mean = index == rows.len();
        canvas.row(line, TOP + ROW * index as f64 + if is_mean { 8.0 } else { 0.0 }, is_mean);
    }
    let (height, body) = (bottom + 32.0, canvas.svg);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' role='img'>\n<title>Riposte's time over the fastest peer's</title>\n\
         <style>{STYLE}</style>\n<rect class='paper' width='{WIDTH}' height='{height}' rx='8'/>\n{body}</svg>\n"
    )
}

impl Canvas {
    fn x(&self, ratio: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * ratio / self.most
    }

    fn text(&mut self, class: &str, anchor: &str, x: f64, y: f64, text: &str) {
        self.svg +=
            &format!("<text class='{class}' text-anchor='{anchor}' x='{x:.1}' y='{y}'>{text}</text>\n");
    }

    fn bar(&mut self, class: &str, x: f64, y: f64, width: f64) {
        self.svg += &format!("<rect class='{class}' x='{x}' y='{y}' width='{width:.1}' height='{BAR}'/>\n");
    }

    fn upright(&mut self, class: &str, x: f64, top: f64, bottom: f64) {
        self.svg += &format!("<path class='{class}' d='M{x:.1} {top}V{bottom}'/>\n");
    }

    fn legend(&mut self) {
        self.text("title", "start", 20.0, 30.0, "Riposte's time over the fastest peer's");
        let note = "Shorter is better. The peers are Rapier, Box3D, Jolt and PhysX in 3D, and Rapier and Box2D in 2D.";
        self.text("", "start", 20.0, 49.0, note);
        let keys = [
            (20.0, "plain", "1 thread"),
            (108.0, "plain second", "2 threads"),
            (290.0, "met", "meets its target"),
            (425.0, "missed", "misses it"),
            (520.0, "slower", "slower than a peer"),
        ];
        for (x, class, label) in keys {
            self.bar(class, x, 62.0, 16.0);
            self.text("", "start", x + 21.0, 72.0, label);
        }
        self.upright("mark", 212.0, 60.0, 75.0);
        self.text("", "start", 219.0, 72.0, "target");
    }

    fn axis(&mut self, bottom: f64) {
        let step = 0.25 * (self.most / 2.5).ceil();
        for tick in 0..=(self.most / step) as u32 {
            let ratio = step * f64::from(tick);
            self.upright("grid", self.x(ratio), TOP - 4.0, bottom);
            self.text("", "middle", self.x(ratio), bottom + 16.0, &ratio.to_string());
        }
        self.upright("mark", self.x(1.0), TOP - 4.0, bottom);
        self.text("strong", "middle", self.x(1.0), TOP - 9.0, "the fastest peer");
    }

    fn row(&mut self, line: &Line, top: f64, is_mean: bool) {
        self.text(if is_mean { "strong" } else { "" }, "end", LEFT - 8.0, top + BAR + 5.0, line.name);
        for (index, judged) in line.ratios.into_iter().enumerate() {
            let Some((ratio, has_quality)) = judged else { continue };
            let (class, note) = match ratio {
                _ if ratio > 1.0 => ("slower", " slower"),
                _ if !has_quality => ("missed", " worse quality"),
                _ if ratio > line.target => ("missed", " missed"),
                _ => ("met", ""),
            };
            let (y, end) = (top + (BAR + 1.0) * index as f64, self.x(ratio));
            self.bar(&format!("{class}{}", ["", " second"][index]), LEFT, y, end - LEFT);
            // A label that a mark would cross goes beyond it.
            let room = 30.0 + 6.0 * note.len() as f64;
            let marks = [self.x(line.target), self.x(1.0)].into_iter();
            let start = marks.fold(end, |x, mark| if (x..x + room).contains(&mark) { mark } else { x });
            let class = if note.is_empty() { "value" } else { "value strong" };
            self.text(class, "start", start + 4.0, y + BAR - 2.0, &format!("{ratio:.2}{note}"));
        }
        self.upright("mark", self.x(line.target), top - 1.0, top + 2.0 * BAR + 2.0);
    }
}
