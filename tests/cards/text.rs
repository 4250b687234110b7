use proptest::prelude::*;
use shardlab::study::text::{Block, Content, Span, Style, Text};

fn spans(markdown: &str) -> Vec<Span> {
    match &Text::parse(markdown).0[..] {
        [Block::Paragraph(line)] => line.0.clone(),
        blocks => panic!("not one paragraph: {blocks:?}"),
    }
}

fn words(text: &str, style: Style) -> Span {
    Span { content: Content::Words(text.into()), style }
}

#[test]
fn markup_images_and_outside_links_stay_as_typed() {
    for typed in [
        "<script>alert(1)</script>",
        "<style>p{color:red}</style>",
        "A <img src=x onerror=alert(1)> and <b>bold</b>.",
        "[site](https://example.com/#/play)",
        "[run](javascript:alert(1))",
        "[near](//example.com) [top](#top)",
        "<https://example.com>",
        "![picture](https://example.com/a.png) ![scene](#/play)",
    ] {
        assert_eq!(spans(typed), [words(typed, Style::default())]);
    }
}

#[test]
fn emphasis_and_links_within_the_app_are_styles() {
    let link = Some("#/play?servers=4&do=add".into());
    assert_eq!(
        spans("**a *b*** c\nd [e](#/play?servers=4&do=add)"),
        [
            words("a ", Style { strong: true, ..Style::default() }),
            words("b", Style { strong: true, emphasis: true, link: None }),
            words(" c d ", Style::default()),
            words("e", Style { link, ..Style::default() }),
        ]
    );
}

#[test]
fn only_a_name_in_braces_outside_code_is_a_placeholder() {
    let text = Text::parse("{moved-share:ring:150}{=n}`{tag}`{a, b} {} {{keys}");
    let expected = [
        Content::Pending("moved-share:ring:150".into()),
        Content::Variable("n".into()),
        Content::Code("{tag}".into()),
        Content::Words("{a, b} {} {".into()),
        Content::Pending("keys".into()),
    ];
    assert_eq!(text.contents(), Vec::from_iter(&expected));
}

#[test]
fn lists_checklists_and_code_keep_their_shape() {
    let text =
        Text::parse("3. one\n   - inner\n4. two\n\nThen:\n\n- [ ] a\n\n- [x] b\n\n```\nSELECT {x};\n```\n");
    assert_eq!(text.to_string(), "3. one\n  • inner\n4. two\n\nThen:\n\n• a\n• b\n\nSELECT {x};");
    assert_eq!(Vec::from_iter(text.checklist().map(Text::to_string)), ["a", "b"]);
}

#[test]
fn deep_nesting_loses_nothing_and_cannot_overflow_the_stack() {
    for mark in ["- ", "> ", "1. ", "> - "] {
        assert!(Text::parse(&format!("{}deep", mark.repeat(5000))).to_string().ends_with("deep"));
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_markup_swallows_a_word(before in "[-*_>`{}#é \n]{0,20}", after in "[-*_>`{}#é \n]{0,20}") {
        let text = Text::parse(&format!("{before}\n word {after}")).to_string();
        prop_assert!(text.contains("word"), "{}", text);
    }
}
