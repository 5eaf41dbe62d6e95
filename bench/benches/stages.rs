//! Each Rust stage, on a model-written dashboard: `cargo bench -p viv-bench`.
//!
//! The walk and the printer are private, so they are the difference between `transform` and the
//! stages before them.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use oxc::allocator::Allocator;
use viv_transform::files::Files;
use viv_transform::parse::{Goal, parse};
use viv_transform::revisions::{Revision, match_revisions};
use viv_transform::{
    LibrarySpec, LineIndex, Options, Profile, ProfileSpec, Source, Transformer, prefix, trace,
    typescript,
};

const TEXT: &str = include_str!("../../docs/playground/examples/sales-dashboard.tsx");
const NAME: &str = "App.tsx";

fn stages(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("stage");
    group.throughput(Throughput::Bytes(TEXT.len() as u64));

    group.bench_function("index lines", |it| it.iter(|| LineIndex::new(black_box(TEXT))));
    let mut arena = Allocator::default();
    group.bench_function("parse", |it| {
        it.iter(|| {
            arena.reset();
            parse(&arena, black_box(TEXT), NAME, Goal::Module).program.body.len()
        });
    });
    let program = parse(&arena, TEXT, NAME, Goal::Module).program;
    group.bench_function("scopes", |it| it.iter(|| typescript::analyze(&program)));
    group.bench_function("sites", |it| it.iter(|| viv_identity::collect_sites(&program)));

    let mut transformer = Transformer::default();
    let source = Source::from(TEXT);
    let standalone = Options { standalone: true, ..Options::default() };
    group.bench_function("transform", |it| it.iter(|| transformer.transform(&source, &standalone)));
    let with_enum = Source::Text(format!("{TEXT}\nenum Size {{ Small }}").into());
    group.bench_function("transform with lowering", |it| {
        it.iter(|| transformer.transform(&with_enum, &standalone));
    });

    let imports = transformer.transform(&source, &standalone).imports;
    let libraries = imports.into_iter().map(|it| (it.specifier, LibrarySpec::default())).collect();
    let profile = Profile::new(ProfileSpec { libraries, ..ProfileSpec::default() });
    let linking = Options { profile: Some(&profile), ..Options::default() };
    let linked = transformer.link(&source, &linking).linked.expect("the example links");
    group.bench_function("link", |it| it.iter(|| transformer.link(&source, &linking)));

    let mappings =
        linked.modules[0].map.rsplit('"').nth(1).expect("the map ends with its mappings");
    group.bench_function("map a stack", |it| {
        it.iter(|| trace::map_locations(TEXT, NAME, mappings, &[(40, 9), (120, 5)]));
    });
    let start = &TEXT[..TEXT.floor_char_boundary(TEXT.len() * 9 / 10)];
    group.bench_function("complete a prefix", |it| it.iter(|| prefix::complete(start, NAME)));

    let edited = Source::Text(TEXT.replacen("<div", "<hr /><div", 3).into());
    let revision = |source: &Source| {
        Revision::new(&Files::new(source, None).expect("it is one file").list, false)
    };
    group.bench_function("match revisions", |it| {
        let pair = || (revision(&source), revision(&edited));
        it.iter_batched_ref(pair, |(old, new)| match_revisions(old, new), BatchSize::SmallInput);
    });
}

criterion_group!(benches, stages);
criterion_main!(benches);
