# Figures for energy and area: weft run --technology examples/technology.yaml
# A key that is left out keeps Weft's figure; docs/energy.md lists them. These are made up, to show the form.
buffer_write: ['4:128:6e-13', '16:128:1.2e-12']   # FLITS:BITS:JOULES
buffer_read: ['4:128:4e-13', '16:128:9e-13']
buffer_leakage: '8:128:1e-4'                      # FLITS:BITS:WATTS
link: '1:1:3e-14'                                 # MM:BITS:JOULES
bit_area: 0.6                                     # square micrometres
link_pitch: 0.16                                  # micrometres
