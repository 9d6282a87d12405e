//! Value colours under simulated colour vision deficiencies.

use nimscope::figure::{Rgb, Theme};

/// Converts `colour` to CIELAB, after applying `vision_matrix` to its linear RGB components.
fn convert_to_lab(colour: Rgb, vision_matrix: [[f64; 3]; 3]) -> [f64; 3] {
    let dot = |row: [f64; 3], v: [f64; 3]| (0..3).map(|i| row[i] * v[i]).sum::<f64>();
    let linear = colour.0.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
    let perceived = vision_matrix.map(|row| dot(row, linear).max(0.0));
    let to_xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
    let [x, y, z] = to_xyz.map(|row| dot(row, perceived).cbrt());
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

/// Normal vision, then the three dichromacies of Machado, Oliveira and Fernandes (2009).
const VISION_MATRICES: [[[f64; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];

#[test]
fn value_colours_are_distinct_under_colour_blindness() {
    for theme in [&Theme::LIGHT, &Theme::DARK, &Theme::GREY] {
        for vision_matrix in VISION_MATRICES {
            for max_value in 1..=if *theme == Theme::GREY { 5 } else { 7 } {
                let colours: Vec<_> = theme
                    .value_colours(max_value)
                    .into_iter()
                    .map(|colour| convert_to_lab(colour, vision_matrix))
                    .collect();
                for (value, a) in colours.iter().enumerate() {
                    for b in &colours[..value] {
                        let distance = (0..3).map(|k| (a[k] - b[k]).powi(2)).sum::<f64>().sqrt();
                        assert!(
                            distance > 12.0,
                            "value {value} of {max_value}: {distance} for {vision_matrix:?}"
                        );
                    }
                }
            }
            // With many values, lightness increases with the value under every vision matrix.
            let lightness: Vec<_> = theme
                .value_colours(40)
                .into_iter()
                .map(|colour| convert_to_lab(colour, vision_matrix)[0])
                .collect();
            assert!(lightness.is_sorted_by(|a, b| a < b), "{lightness:?}");
        }
    }
}
