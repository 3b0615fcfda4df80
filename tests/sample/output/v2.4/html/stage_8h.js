var stage_8h =
[
    [ "ripple::detail::NonCopyable", "structripple_1_1detail_1_1NonCopyable.html", "structripple_1_1detail_1_1NonCopyable" ],
    [ "ripple::detail::SampleCounter", "structripple_1_1detail_1_1SampleCounter.html", "structripple_1_1detail_1_1SampleCounter" ]
];