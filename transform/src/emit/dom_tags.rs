//! Which lower-case tags are DOM elements. Other renderers read a dashed prop as a path into their
//! own objects, so only these may be given `data-viv-id`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// HTML and MathML, and the SVG tag whose children are HTML again.
const HTML: &str = "\
    a abbr address area article aside audio b base bdi bdo big blockquote body br button canvas \
    caption center cite code col colgroup data datalist dd del details dfn dialog div dl dt em \
    embed fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hgroup hr \
    html i iframe img input ins kbd label legend li link main map mark marquee menu meta meter \
    nav noscript object ol optgroup option output p param picture pre progress q rp rt ruby s \
    samp script search section select slot small source span strike strong style sub summary sup \
    table tbody td template textarea tfoot th thead time title tr track tt u ul var video wbr \
    math annotation menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom \
    mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder \
    munderover semantics foreignObject";

const SVG: &str = "\
    animate animateMotion animateTransform circle clipPath defs desc ellipse feBlend \
    feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting \
    feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR \
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight \
    feSpecularLighting feSpotLight feTile feTurbulence filter g image line linearGradient marker \
    mask metadata mpath path pattern polygon polyline radialGradient rect set stop svg switch \
    symbol text textPath tspan use view";

static SPACES: LazyLock<FxHashMap<&str, Space>> = LazyLock::new(|| {
    let html = HTML.split(' ').map(|tag| (tag, Space::Html));
    html.chain(SVG.split(' ').map(|tag| (tag, Space::Svg))).collect()
});

/// What a tag draws on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    /// There is no tag around this place.
    Unknown,
    Html,
    Svg,
    /// Another renderer's, such as three.js.
    Foreign,
}

impl Space {
    /// The space of `tag`, when it stands in this one.
    pub fn inside(self, tag: &str, uses_three: impl Fn() -> bool) -> Self {
        let Some(&own) = SPACES.get(tag) else {
            let is_custom_element = tag.contains('-');
            return if is_custom_element { Self::Html } else { Self::Foreign };
        };
        // These names are also classes of three.js, or tags of other renderers.
        let is_shared = matches!(tag, "line" | "path" | "audio" | "source" | "text" | "image");
        let is_foreign = is_shared
            && own != self
            && self != Self::Svg
            && (self == Self::Foreign || uses_three());
        if is_foreign { Self::Foreign } else { own }
    }
}
