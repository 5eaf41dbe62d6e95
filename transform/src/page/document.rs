//! Goes through a page's elements once, and writes its module.

use oxc::span::{SourceType, Span};
use viv_identity::LineIndex;
use viv_identity::markup::{Attribute, Element, Form, Text};
use viv_profiles::{Resource, SourceKind};

use super::beside::{Company, apply_imported_styles, exporting};
use super::joined::Joined;
use super::links::{ImportMap, Lead, Links, is_asset};
use super::map::Map;
use super::markdown::{Diagram, Rendered};
use super::script::{self, Code, Compiled, Sort};
use super::{Read, Request, styles, tags, written};
use crate::files::join;
use crate::hash::Hash;
use crate::interface::{Need, Target};
use crate::print::quoted;
use crate::{Problem, Severity, limits};

/// The library that draws diagrams.
const MERMAID: &str = "vivarium/mermaid";

/// `content` is the page in the file's text. `rendered` is its HTML, unless it is HTML itself.
pub(super) fn write(
    request: Request,
    kind: SourceKind,
    content: Span,
    rendered: Option<Rendered>,
) -> Read {
    let text = request.file.text;
    let (html, content) = match &rendered {
        Some(rendered) => (&*rendered.html, Span::sized(0, rendered.html.len() as u32)),
        None => (text, content),
    };
    let tags = tags::read(content.source_text(html), content.start);
    let excess = match &rendered {
        Some(rendered) => rendered.excess.or(tags.excess.map(|_| Span::empty(0))),
        None => tags.excess,
    };
    if let Some(span) = excess {
        return Read { problems: vec![limits::too_much_markup(span)], ..Read::default() };
    }
    let shows =
        |it: &Element| !tags::is_unseen(&it.tag) || it.tag == "body" && !it.texts.is_empty();
    let is_blank = match kind {
        SourceKind::Mermaid => {
            request.is_prefix || rendered.iter().all(|it| it.diagrams[&0].lines.is_empty())
        }
        SourceKind::Markdown => tags.elements.is_empty(),
        // Text before the first tag may be a reply's first words.
        _ if request.is_prefix => !tags.elements.iter().any(shows),
        _ => tags.elements.is_empty() && !tags.has_loose_text,
    };

    let mut writer = Writer {
        request,
        html,
        rendered: rendered.as_ref(),
        lines: LineIndex::new(text),
        links: Links::new(request),
        company: Company { page: request.file.name.to_owned(), ..Company::default() },
        read: Read { is_blank: is_blank && request.is_prefix, ..Read::default() },
        out: Joined::default(),
        cursor: content.start,
        map: Map::new(),
        hash: Hash::EMPTY,
        inline_scripts: 0,
        lacks_scripts: false,
        scripts: Vec::new(),
        handlers: Vec::new(),
        diagrams: Vec::new(),
    };
    if is_blank && !request.is_prefix {
        writer.read.problems.push(empty_page());
    }
    writer.read_import_maps(&tags.elements);
    // For each element: its site, and whether it is in a template, where no script runs.
    let mut seen: Vec<(u32, bool)> = Vec::with_capacity(tags.elements.len());
    for element in tags.elements {
        let parent = element.parent.map(|parent| seen[parent as usize]);
        let is_inert = parent.is_some_and(|it| it.1) || element.tag == "template";
        seen.push((writer.read.elements.len() as u32, is_inert));
        writer.element(element, parent.map(|it| it.0), is_inert);
        if writer.read.elements.len() > limits::MAX_ELEMENTS {
            break;
        }
    }
    writer.copy_to(content.end);
    writer.finish(kind)
}

struct Writer<'w> {
    request: Request<'w>,
    /// The text that the elements' places are in.
    html: &'w str,
    rendered: Option<&'w Rendered>,
    lines: LineIndex<'w>,
    links: Links<'w>,
    company: Company,
    read: Read,
    out: Joined,
    /// How far `html` has been copied or skipped.
    cursor: u32,
    map: Map,
    /// Of all that makes the page's scripts what they are.
    hash: Hash,
    inline_scripts: u32,
    lacks_scripts: bool,
    /// These three hold object literals.
    scripts: Vec<String>,
    handlers: Vec<String>,
    diagrams: Vec<String>,
}

impl Writer<'_> {
    fn copy_to(&mut self, offset: u32) {
        if offset > self.cursor && self.request.links {
            self.out.text(Span::new(self.cursor, offset).source_text(self.html));
        }
        self.cursor = self.cursor.max(offset);
    }

    fn leave_out(&mut self, span: Span) {
        self.copy_to(span.start);
        self.cursor = self.cursor.max(span.end);
    }

    fn read_import_maps(&mut self, elements: &[Element]) {
        let is_map = |it: &&Element| {
            it.tag == "script"
                && it.value("type").is_some_and(|it| it.eq_ignore_ascii_case("importmap"))
        };
        // Of two entries for one specifier, the first counts.
        for element in elements.iter().rev().filter(is_map).filter(|_| self.rendered.is_none()) {
            match serde_json::from_str::<ImportMap>(element.content.source_text(self.html)) {
                Ok(map) => self.company.imports.imports.extend(map.imports),
                Err(error) => self.read.problems.push(bad_import_map(&error, element.opening)),
            }
        }
    }

    fn element(&mut self, element: Element, parent: Option<u32>, is_inert: bool) {
        let site = self.read.elements.len() as u32;
        let reported = self.links.problems.len();
        let mut inside = Vec::new();
        match &*element.tag {
            "base" => self.leave_out(element.span),
            "meta" if element.attribute("http-equiv").is_some() => self.leave_out(element.span),
            "script" if self.rendered.is_some() => self.leave_out(element.span),
            "script" => inside = self.script(&element, site, is_inert),
            _ if !self.request.links => {}
            "link" => self.link(&element, site),
            "style" => {
                let sheet = styles::read(
                    element.content.source_text(self.html),
                    element.content.start,
                    &mut self.links,
                );
                self.copy_to(element.span.start);
                self.out.append(&sheet.libraries);
                self.start_tag(&element, site);
                self.leave_out(element.content);
                self.out.append(&sheet.text);
            }
            _ => self.start_tag(&element, site),
        }
        let mut own = element;
        if let Some(rendered) = self.rendered {
            let diagram = rendered.diagrams.get(&own.span.start);
            own = rendered.locate(&own, self.request.file.text);
            inside = diagram.map_or(Vec::new(), |diagram| self.diagram(diagram, site, own.span));
            self.links.problems[reported..].iter_mut().for_each(|problem| problem.span = own.span);
        }
        written::nest(&mut inside, site + 1, Some(site));
        self.read.elements.push(Element { parent, is_whole: true, ..own });
        self.read.elements.append(&mut inside);
    }

    /// Stamps a start tag, and deals with the code and the addresses in its attributes.
    fn start_tag(&mut self, element: &Element, site: u32) {
        let name = element
            .opening
            .source_text(self.html)
            .find(|it: char| it.is_ascii_whitespace() || "/>".contains(it));
        self.copy_to(element.opening.start + name.unwrap_or_default() as u32);
        self.out.text(&format!(" data-viv-at=\"{site}\""));
        let links = self.request.links;
        for attribute in element.attributes.iter().filter(|_| links) {
            let written = attribute.written.source_text(self.html);
            match (&*element.tag, &*attribute.name) {
                _ if let Some((code, base)) = script::handler_of(attribute, self.html) => {
                    if self.rendered.is_some() {
                        self.leave_out(attribute.span);
                    } else if !self.request.is_prefix {
                        self.handler(attribute, &code, base, site);
                    }
                }
                ("script", "src" | "href" | "xlink:href") => {
                    self.leave_out(Span::sized(attribute.span.start, attribute.name.len() as u32));
                    self.out.text("data-viv-src");
                }
                (_, "style") if written.contains("url(") && !written.contains('&') => {
                    let sheet = styles::read(written, attribute.written.start, &mut self.links);
                    self.leave_out(attribute.written);
                    self.out.append(&sheet.text);
                }
                (_, "srcset") if !written.contains("data:") => {
                    let mut start = attribute.written.start;
                    for candidate in written.split(',') {
                        let address = candidate.split_ascii_whitespace().next().unwrap_or_default();
                        let indent = candidate.len() - candidate.trim_ascii_start().len();
                        self.asset(
                            address,
                            Span::sized(start + indent as u32, address.len() as u32),
                        );
                        start += candidate.len() as u32 + 1;
                    }
                }
                (
                    "img" | "source" | "video" | "audio" | "track" | "input" | "embed" | "iframe",
                    "src",
                )
                | ("image" | "feimage", "href" | "xlink:href")
                | ("video", "poster")
                | ("object", "data") => self.asset(&attribute.value, attribute.written),
                _ => {}
            }
        }
    }

    fn asset(&mut self, address: &str, span: Span) {
        if let Some(dependency) = self.links.asset(address, span) {
            self.leave_out(span);
            self.out.export(dependency, "default");
        }
    }

    /// A style sheet becomes a `<style>`. No other link has anything to load here.
    fn link(&mut self, element: &Element, site: u32) {
        self.leave_out(element.span);
        let rel = element.value("rel").unwrap_or_default().to_ascii_lowercase();
        let has = |word: &str| rel.split_ascii_whitespace().any(|it| it == word);
        // With a handler, a page loads a sheet late: `onload="this.rel='stylesheet'"`.
        let is_late = element.attribute("onload").is_some();
        let is_sheet = has("stylesheet") || is_late && element.value("as") == Some("style");
        let is_off = has("alternate") || element.attribute("disabled").is_some();
        let Some(href) = element.attribute("href").filter(|_| is_sheet && !is_off) else { return };
        let mut tag = format!("<style data-viv-at=\"{site}\"");
        for kept in [element.attribute("id"), element.attribute("media").filter(|_| !is_late)]
            .into_iter()
            .flatten()
        {
            tag.extend([" ", kept.span.source_text(self.html)]);
        }
        match self.links.follow(href.value.trim(), Resource::Style, href.written) {
            Lead::Own(file) => {
                let dependency = self.links.use_file(file, href.written);
                self.out.export(dependency, styles::LIBRARIES);
                self.out.text(&(tag + " >"));
                self.out.export(dependency, "default");
            }
            Lead::Library(library) => {
                self.out.text(&(tag + &styles::library_attribute(&library) + ">"))
            }
            Lead::Nowhere => return,
        }
        self.out.text("</style>");
    }

    /// Returns the sites in the script.
    fn script(&mut self, element: &Element, site: u32, is_inert: bool) -> Vec<Element> {
        self.start_tag(element, site);
        let Some((sort, language)) = script::sort_of(element).filter(|_| !is_inert) else {
            // Scripts read a block of data when they start.
            self.note(element.content.source_text(self.html));
            return Vec::new();
        };
        self.leave_out(element.content);
        let is_unfinished = self.request.is_prefix && !element.is_whole;
        if is_unfinished || sort == Sort::Classic && element.attribute("nomodule").is_some() {
            return Vec::new();
        }
        let source = ["src", "href", "xlink:href"].iter().find_map(|name| element.attribute(name));
        let has =
            |name| (source.is_some() || sort == Sort::Module) && element.attribute(name).is_some();
        let is_deferred = sort == Sort::Module || language.is_jsx() || has("defer");
        let timing = format!("defer:{is_deferred},async:{}", has("async"));
        let (fields, sites) = match source {
            Some(_) if !self.request.links => (None, Vec::new()),
            Some(source) => (self.outer_script(source, sort, language), Vec::new()),
            None => {
                self.inline_script(script::inline_span(element, self.html), sort, language, site)
            }
        };
        if let Some(fields) = fields {
            self.note(&timing);
            self.scripts.push(format!("{{{fields},site:{site},{timing}}}"));
        }
        sites
    }

    /// The fields of a script that has an address.
    fn outer_script(
        &mut self,
        source: &Attribute,
        sort: Sort,
        language: SourceType,
    ) -> Option<String> {
        let (address, span) = (source.value.trim(), source.written);
        let resource = if sort == Sort::Module { Resource::Module } else { Resource::Script };
        self.note(address);
        Some(match self.links.follow(address, resource, span) {
            Lead::Library(library) => {
                format!("type:\"library\",library:{},address:{}", quoted(&library), quoted(address))
            }
            Lead::Own(file) if sort == Sort::Classic => {
                self.company.classic.insert((file.name.to_owned(), language.is_jsx()));
                let dependency =
                    (!self.request.is_prefix).then(|| self.links.use_file(file, span))?;
                self.note("classic");
                format!("...$viv{dependency}.default,type:\"classic\",file:{}", quoted(file.name))
            }
            Lead::Own(_) if self.request.is_prefix => return None,
            Lead::Own(file) => {
                self.links.depend(Target::File(file.name.to_owned()), address, Need::Dynamic, span);
                format!("type:\"module\",file:{}", quoted(file.name))
            }
            Lead::Nowhere => {
                self.lacks_scripts = true;
                return None;
            }
        })
    }

    fn inline_script(
        &mut self,
        span: Span,
        sort: Sort,
        language: SourceType,
        site: u32,
    ) -> (Option<String>, Vec<Element>) {
        let (key, text) = (self.inline_scripts.to_string(), span.source_text(self.html));
        self.inline_scripts += 1;
        let code = Code { text, base: span.start, sort, language, key: Some(&key) };
        // A stream runs only the script that its styles depend on.
        let may_run =
            self.request.links && (!self.request.is_prefix || text.contains("tailwind.config"));
        let Compiled { mut read, is_ok, configures } = self.compile(code, may_run);
        let sites = std::mem::take(&mut read.elements);
        if self.request.is_prefix && !(is_ok && configures) {
            return (None, sites);
        }
        self.read.problems.append(&mut read.problems);
        if !is_ok || !may_run {
            return (None, sites);
        }
        apply_imported_styles(&mut read);
        self.note(text);
        self.note(&read.module.code);
        let kind = if sort == Sort::Module { "module" } else { "classic" };
        let flag = if configures && sort == Sort::Classic { ",configures:true" } else { "" };
        let fields = self.take_in(read, code, site + 1);
        (fields.map(|fields| format!("type:\"{kind}\"{flag},{fields}")), sites)
    }

    /// A browser fails on a broken handler only when its event comes, so the page still runs.
    fn handler(&mut self, attribute: &Attribute, text: &str, base: u32, site: u32) {
        let key = format!("h{}", self.handlers.len());
        let code =
            Code { text, base, sort: Sort::Handler, language: SourceType::mjs(), key: Some(&key) };
        let Compiled { mut read, is_ok, .. } = self.compile(code, true);
        // Character references make the code shorter than it is written.
        let inside =
            |at: u32| self.html.floor_char_boundary(at.min(attribute.written.end) as usize) as u32;
        self.read.problems.extend(read.problems.drain(..).map(|problem| Problem {
            severity: Severity::Warning,
            span: Span::new(inside(problem.span.start), inside(problem.span.end)),
            ..problem
        }));
        if is_ok && let Some(fields) = self.take_in(read, code, 0) {
            let (name, text) = (quoted(&attribute.name), quoted(&attribute.value));
            self.handlers.push(format!("{{site:{site},name:{name},text:{text},{fields}}}"));
        }
    }

    fn compile(&self, code: Code, emits: bool) -> Compiled {
        let Request { allocator, file, .. } = self.request;
        let resolve =
            |specifier: &str| self.links.module(specifier, &self.company.imports, file.name);
        script::compile(allocator, code, file.name, emits.then_some(&resolve))
    }

    /// Makes compiled code part of the page, and returns its fields. Like a browser, it leaves out a
    /// module that cannot have one of its imports.
    fn take_in(&mut self, mut read: Read, code: Code, first_site: u32) -> Option<String> {
        if self.links.report_imports(&mut read.interface, &self.company.imports) {
            self.lacks_scripts = true;
            return None;
        }
        for mut dependency in
            read.interface.dependencies.into_iter().filter(|it| it.need != Need::Elided)
        {
            // The page's own module must not run them.
            dependency.need = Need::Dynamic;
            self.links.interface.dependencies.push(dependency);
        }
        self.read.mentions.append(&mut read.mentions);
        self.read.capabilities.add(read.capabilities);
        let line = self.map.add_code(&read.module.map, self.lines.position(code.base));
        let (key, mark, code) = (quoted(code.key?), code.base, quoted(&read.module.code));
        Some(format!("key:{key},code:{code},line:{line},mark:{mark},firstSite:{first_site}"))
    }

    /// Returns a site for each line.
    fn diagram(&mut self, diagram: &Diagram, site: u32, span: Span) -> Vec<Element> {
        let (mut lines, mut sites) = (Vec::new(), Vec::new());
        for &span in &diagram.lines {
            if !span.is_empty() {
                let (texts, opening) =
                    (vec![Text { span, computed: None }], Span::empty(span.start));
                lines.push(Element {
                    tag: "g".into(),
                    form: Form::Diagram,
                    span,
                    opening,
                    is_whole: true,
                    texts,
                    ..Element::default()
                });
            }
            sites.push(if span.is_empty() {
                "null".into()
            } else {
                (site + lines.len() as u32).to_string()
            });
        }
        if self.request.profile.is_some_and(|it| it.library(MERMAID).is_some()) {
            self.links.depend(Target::Library(MERMAID.into()), MERMAID, Need::Dynamic, span);
            let (text, line) =
                (quoted(&diagram.text), self.map.add_lines(&diagram.lines, &self.lines));
            self.diagrams.push(format!(
                "{{site:{site},text:{text},line:{line},sites:[{}]}}",
                sites.join(",")
            ));
        } else if self.request.links {
            self.read.problems.push(no_mermaid(span));
        }
        lines
    }

    fn note(&mut self, text: &str) {
        self.hash = self.hash.and_bytes(text.as_bytes());
    }

    /// Every image of the program, for an address that only a script knows.
    fn images(&mut self) -> Vec<String> {
        let Request { files, file: page, .. } = self.request;
        let folder = join(page.name, "");
        let mut images = Vec::new();
        for &file in files.list[1..].iter().filter(|file| is_asset(file)) {
            let path = join("", file.name);
            let inside = path.strip_prefix(&folder).and_then(|it| it.strip_prefix('/'));
            let up = || "../".repeat(folder.split_terminator('/').count()) + &path;
            let dependency = self.links.use_file(file, Span::empty(0));
            images.push(format!(
                "[{}]:$viv{dependency}.default",
                quoted(&inside.map_or_else(up, str::to_owned))
            ));
        }
        images
    }

    fn finish(mut self, kind: SourceKind) -> Read {
        let images = if self.scripts.is_empty() && self.handlers.is_empty() {
            Vec::new()
        } else {
            self.images()
        };
        let Self { mut read, mut links, request, .. } = self;
        if request.links {
            let [scripts, handlers, diagrams, images] =
                [self.scripts, self.handlers, self.diagrams, images].map(|it| it.join(","));
            let (kind, html) = (kind.name(), self.out.into_expression());
            let lacks = if self.lacks_scripts { ",lacksScripts:true" } else { "" };
            let page = format!(
                "{{kind:\"{kind}\",html:{html},scripts:[{scripts}],handlers:[{handlers}],\
                 diagrams:[{diagrams}],images:{{{images}}}{lacks}}}"
            );
            read.module.code = exporting(&mut links.interface, &[("default", page)]);
            read.module.map = self.map.finish(request.file.name);
        }
        read.problems.append(&mut links.problems);
        let company = Some(Company { scripts: Some(self.hash), ..self.company });
        Read { interface: links.interface, missing: links.missing, company, ..read }
    }
}

fn empty_page() -> Problem {
    Problem::error("no-code", Span::empty(0), "The source has nothing to show.")
        .with_help("Send the page itself.")
}

fn bad_import_map(error: &serde_json::Error, span: Span) -> Problem {
    Problem::warning("import-map", span, format!("This import map was ignored: {error}."))
        .with_help(r#"An import map is JSON: { "imports": { "three": "https://…" } }."#)
}

fn no_mermaid(span: Span) -> Problem {
    Problem::error("unknown-import", span, "This profile cannot draw Mermaid diagrams.")
        .with_help("Draw it as SVG.")
}
